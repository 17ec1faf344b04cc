#include "embedded/shell.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "embedded/shell_state.h"
#include "source/ascii.h"

namespace advisor::embedded {
namespace {

constexpr std::size_t kMostItems = 64;  // Of an array. Each addition copies it.
constexpr std::size_t kNotFound = std::string_view::npos;

bool ends_shell_word(char c) {
  return source::is_space(c) || c == ';' || c == '&' || c == '|' || c == '<' || c == '>' || c == '(' || c == ')';
}

bool starts_expansion(char c) { return c == '$' || c == '`' || c == '\\'; }

bool is_named_like_database(std::string_view name) {
  const std::string lowered = source::lower(name);
  return std::ranges::any_of(std::array{"db", "database", "schema"}, [&](const std::string& word) {
    return lowered.ends_with(word) || lowered.ends_with(word + "name") || lowered.ends_with(word + "_name");
  });
}

bool is_nothing(const Value& value) { return value.only() != nullptr && value.only()->empty(); }

/// Reads the POSIX shell's language with Bash's usual additions. What it does not understand, it passes over.
class Shell {
 public:
  Shell(const Text& script, ShellState& state)
      : script_(script), text_(script.str()), state_(state), nested_(state.collector) {
    state.collector.spend(text_.size());
  }

  /// Reads commands up to `closer`, or to the end. Returns what they print, if that is known.
  Value commands(char closer = 0) {
    const Collector::Nested nested(state_.collector);
    const std::size_t depth = state_.variables.depth();
    std::vector<Value> printed;  // By each pipeline.
    bool piped = false;
    bool conditional = false;
    bool decided = false;  // A condition decides what is printed.
    while (skip_blanks()) {
      const char c = text_[at_];
      if (c == closer && (c == ')' || at_ + 1 == text_.size() || ends_shell_word(text_[at_ + 1]))) {
        ++at_;
        break;
      }
      if (take(";;")) {
        state_.variables.next_branch();
        skip_pattern();
      } else if (take("&&") || take("||")) {
        conditional = true;
      } else if (take("|")) {
        piped = true;
      } else if (c == '\n' || c == ';' || c == '&' || c == ')') {
        pass();
      } else if (c == '(' && peek(1) == '(' && text_.substr(0, find("\n", at_)).find("))", at_) != kNotFound) {
        arithmetic();
      } else if (!keyword() && !function()) {
        if (conditional) state_.variables.begin_branches();
        Value input;
        if (piped && !printed.empty()) {
          input = std::move(printed.back());
          printed.pop_back();
        }
        const bool grouped = take("(") || take_word("{");
        Value output = command(std::move(input), grouped ? commands(c == '(' ? ')' : '}') : Value::of({}));
        // Whoever runs the script may hand what it prints to Hive. One line is more often a message.
        const auto has_lines = [](const Text& text) { return source::trim(text.str()).find('\n') != kNotFound; };
        if (closer != ')' && !grouped && std::ranges::any_of(output.texts, has_lines)) state_.collector.offer(output);
        decided |= state_.variables.depth() > depth && !is_nothing(output);
        printed.push_back(std::move(output));
        if (conditional) state_.variables.end_branches(false);
        piped = conditional = false;
      }
    }
    while (state_.variables.depth() > depth) state_.variables.end_branches(false);
    std::erase_if(printed, is_nothing);
    const auto is_unknown = [](const Value& each) { return each.texts.empty(); };
    if (closer == 0 || decided || printed.empty() || std::ranges::any_of(printed, is_unknown)) return {};
    return joined(printed, "");
  }

  /// Expands the text up to `closer`, or to the end.
  void expand(std::vector<Text>& out, Quoting layer, char closer) {
    const std::string_view escapable = layer == Quoting::ShellDouble ? "$`\\\"" : "$`\\";
    while (at_ < text_.size() && (text_[at_] != closer || closer == 0)) {
      const char next = peek(1);
      if (text_[at_] == '\\' && (continuation() > 0 || escapable.find(next) != kNotFound)) {
        add_escape(out, layer);
      } else if (!substitution(out, layer)) {
        add_copy(out, next_where([&](char c) { return starts_expansion(c) || c == closer; }), layer);
      }
    }
    at_ = std::min(at_ + 1, text_.size());
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  std::size_t find(std::string_view what, std::size_t from) const {
    return std::min(text_.find(what, from), text_.size());
  }

  /// The first such byte after the one that stands here, or the end.
  template <typename Test>
  std::size_t next_where(const Test& test) const {
    return static_cast<std::size_t>(std::find_if(text_.begin() + at_ + 1, text_.end(), test) - text_.begin());
  }

  bool take(std::string_view symbol) {
    if (peek() != symbol.front() || !text_.substr(at_).starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  bool take_word(std::string_view word) {
    const std::size_t end = at_ + word.size();
    return (end >= text_.size() || ends_shell_word(text_[end])) && take(word);
  }

  std::string_view name_at(std::size_t at) const {
    return {text_.begin() + at, std::find_if_not(text_.begin() + at, text_.end(), source::is_word)};
  }

  /// Moves on by a byte, and at the end of a line past its here-documents.
  void pass() { at_ = text_[at_] == '\n' ? std::max(at_ + 1, after_here_documents_) : at_ + 1; }

  /// Comments too, but no line break. False at the end.
  bool skip_blanks() {
    while (at_ < text_.size()) {
      if (text_[at_] == '#') {
        at_ = find("\n", at_);
      } else if (source::is_space(text_[at_]) && text_[at_] != '\n') {
        ++at_;
      } else if (!take("\\\n") && !take("\\\r\n")) {
        return true;
      }
    }
    return false;
  }

  /// What `((i++))` or `((n = 1))` changes is then unknown. `((n == 1))` changes nothing.
  void arithmetic() {
    const std::size_t end = find("))", at_);
    while (at_ < end) {
      const std::string name(name_at(at_));
      const bool stepped = text_.substr(0, at_).ends_with("++") || text_.substr(0, at_).ends_with("--");
      at_ += std::max<std::size_t>(name.size(), 1);
      const std::size_t sign = std::min(text_.find_first_not_of(' ', at_), end);
      const std::string_view next = text_.substr(sign, 2);
      if (stepped || source::is_one_of(next, {"++", "--", "+=", "-=", "*=", "/=", "%="}) ||
          (next.starts_with('=') && next != "==")) {
        assign(name, {});
      }
    }
    at_ = end + 2;
  }

  void skip_pattern() {
    while (skip_blanks() && (peek() == '\n' || peek() == '&')) pass();
    if (text_.substr(at_).starts_with("esac")) return;
    while (skip_blanks() && peek() != '\n' && !take(")")) {
      if (ends_shell_word(peek())) {
        ++at_;
      } else {
        word();
      }
    }
  }

  bool keyword() {
    Variables& variables = state_.variables;
    if (take_word("if") || take_word("while") || take_word("until")) {
      variables.begin_branches();
      has_else_.push_back(false);
    } else if (take_word("for") || take_word("select")) {
      variables.begin_branches();
      has_else_.push_back(false);
      const std::string name(skip_blanks() ? name_at(at_) : "");
      at_ += name.size();
      std::vector<Value> words;
      if (skip_blanks()) take_word("in");
      while (skip_blanks() && !ends_shell_word(peek())) add_word(words);
      if (!dry_) variables.set(name, one_of(words, name));
    } else if (take_word("case")) {
      while (skip_blanks() && !take_word("in") && !ends_shell_word(peek())) word();
      variables.begin_branches();
      has_else_.push_back(false);
      skip_pattern();
    } else if (const bool last = take_word("else"); last || take_word("elif")) {
      variables.next_branch();
      if (!has_else_.empty()) has_else_.back() = last;
    } else if (take_word("fi") || take_word("done") || take_word("esac")) {
      if (has_else_.empty()) return true;
      variables.end_branches(has_else_.back());
      has_else_.pop_back();
    } else {
      return take_word("then") || take_word("do") || take_word("!");
    }
    return true;
  }

  bool function() {
    const std::size_t start = at_;
    const bool announced = take_word("function") && skip_blanks();
    const std::size_t name_start = at_;
    while (source::is_word(peek()) || peek() == '-') ++at_;
    std::string name(text_.substr(name_start, at_ - name_start));
    const bool brackets = skip_blanks() && take("(") && skip_blanks() && take(")");
    while ((announced || brackets) && skip_blanks() && peek() == '\n') pass();
    if (name.empty() || !(announced || brackets) || !take("{")) {
      at_ = start;
      return false;
    }
    const std::size_t body = at_;
    const bool dry = std::exchange(dry_, true);
    commands('}');
    dry_ = dry;
    if (!dry_) state_.functions[std::move(name)] = script_.slice(body, at_);
    return true;
  }

  /// Returns what it prints. Without words it only redirects `printed`, which comes from a group before it.
  Value command(Value input, Value printed) {
    std::vector<Value> words;
    std::optional<Value> output;
    bool appends = false;
    while (skip_blanks()) {
      const bool declares = words.empty() || is_declaration(words.front());
      const bool numbered = source::is_digit(peek()) && peek(1) == '>';
      if (take("<<<")) {
        input = operand();
      } else if (take("<<")) {
        input = here_document();
      } else if (take("<(") || take(">(")) {
        words.push_back(commands(')'));
      } else if (take("<")) {
        input = state_.programs.read_file(operand());
      } else if (numbered || peek() == '>' || (peek() == '&' && peek(1) == '>')) {
        const bool standard = !numbered || peek() == '1';
        at_ += peek() == '>' ? 1 : 2;
        const bool doubled = take(">");
        const bool to_file = !take("&");
        Value path = operand();
        if (!standard) continue;
        output = to_file ? std::move(path) : Value();
        appends = doubled;
      } else if (ends_shell_word(peek())) {
        break;
      } else if (!declares || !assignment(!words.empty() && spelling_of(words.front()) == "export")) {
        add_word(words);
      }
    }
    if (dry_) return {};
    if (words.empty() && !input.texts.empty() && is_nothing(printed)) printed = input;  // `$(< file)`
    if (!words.empty()) printed = run(words, input);
    if (!output) return printed;
    if (words.empty() && is_nothing(printed)) printed = {};  // It may be that of a loop, as in `done > file`.
    state_.collector.offer(input);
    state_.programs.write_file(*output, printed, appends, state_.variables.depth() == 0 && state_.running.empty());
    return Value::of({});
  }

  static bool is_declaration(const Value& word) {
    const std::string name = spelling_of(word);
    return name == "export" || name == "local" || name == "declare" || name == "readonly" || name == "typeset";
  }

  Value run(const std::vector<Value>& words, const Value& input) {
    const std::string name = spelling_of(words.front());
    if (state_.run_builtin(words, input) || is_declaration(words.front())) return Value::of({});
    const auto function = state_.functions.find(name);
    if (function == state_.functions.end()) return state_.programs.run(words, input);
    if (!state_.running.insert(name).second) return {};
    state_.called.insert(name);
    std::vector<Value> outer = std::exchange(state_.arguments, {words.begin() + 1, words.end()});
    const Text body = function->second;
    Value printed = Shell(body, state_).commands('}');
    state_.arguments = std::move(outer);
    state_.running.erase(name);
    return printed;
  }

  void assign(const std::string& name, Value value) {
    if (!dry_) state_.assign(name, std::move(value));
  }

  bool assignment(bool exports) {
    const std::size_t start = at_;
    const std::string name(name_at(at_));
    at_ += name.size();
    if (peek() == '[' && !name.empty()) assign(name, {});  // One item of an array is set.
    const bool appends = take("+");
    if (name.empty() || !take("=")) {
      at_ = start;
      return false;
    }
    Value value;
    if (take("(")) {
      if (appends) value.items = look_up(name).items;
      while (skip_blanks() && !take(")")) {
        if (ends_shell_word(peek())) {
          pass();
        } else {
          add_word(value.items);
          if (!value.items.empty()) state_.collector.offer(value.items.back());
        }
      }
      if (value.items.size() > kMostItems) value.items.clear();
      state_.collector.spend(value.weight());
    } else {
      value = Value::of({});
      if (appends) add_value(value.texts, look_up(name), start, std::nullopt);
      append_each(value.texts, word().texts);
    }
    assign(name, std::move(value));
    if (exports && !dry_) state_.exported.insert(name);
    return true;
  }

  Value operand() { return skip_blanks() ? word() : Value(); }

  /// A variable outside quotes is cut into words, as in `$HIVE -e ...` where that holds options too.
  void add_word(std::vector<Value>& words) {
    if (take_word("\"$@\"") || take_word("$@")) {
      words.insert(words.end(), state_.arguments.begin(), state_.arguments.end());
      return;
    }
    if (add_array(words)) return;
    const bool bare = peek() == '$' && (words.empty() || spelling_of(words.front()) != "eval");  // It joins them.
    Value whole = word(Until::Quote);
    const std::size_t unquoted = whole.only() != nullptr ? whole.only()->str().size() : 0;
    append_each(whole.texts, word().texts);
    const Text* text = whole.only();
    if (!bare || text == nullptr || opens_statement(text->str())) return words.push_back(std::move(whole));
    const std::string_view divisible = std::string_view(text->str()).substr(0, unquoted);
    for (std::size_t begin = 0, end = 0; begin < text->str().size(); begin = end + 1) {
      end = std::min(divisible.find_first_of(" \t\n", begin), text->str().size());
      if (end > begin) words.push_back(Value::of(text->slice(begin, end)));
    }
  }

  /// Reads `"${name[@]}"`, if it stands here and the array is known.
  bool add_array(std::vector<Value>& words) {
    const std::size_t start = at_;
    const bool quoted = take("\"");
    const std::string_view name = take("${") ? name_at(at_) : "";
    at_ += name.size();
    const Value array = !name.empty() && take_word(quoted ? "[@]}\"" : "[@]}") ? look_up(name) : Value();
    if (array.items.empty()) at_ = start;
    state_.collector.spend(array.items.empty() ? 0 : array.weight());
    words.insert(words.end(), array.items.begin(), array.items.end());
    return !array.items.empty();
  }

  enum class Until : std::uint8_t { End, Quote };

  Value word(Until until = Until::End) {
    Value value = Value::of({});
    while (at_ < text_.size() && !ends_shell_word(text_[at_])) {
      if (until == Until::Quote && (peek() == '"' || peek() == '\'')) break;
      if (take("\"")) {
        expand(value.texts, Quoting::ShellDouble, '"');
      } else if (take("'")) {
        add_copy(value.texts, find("'", at_), Quoting::ShellSingle);
        take("'");
      } else if (peek() == '\\' && at_ + 1 < text_.size()) {
        add_escape(value.texts, Quoting::ShellBare);
      } else if (!substitution(value.texts, Quoting::ShellBare)) {
        const auto is_special = [](char c) {
          return ends_shell_word(c) || starts_expansion(c) || c == '"' || c == '\'';
        };
        add_copy(value.texts, next_where(is_special), Quoting::ShellBare);
      }
    }
    return value;
  }

  void add_copy(std::vector<Text>& out, std::size_t end, Quoting layer) {
    for (Text& text : out) text.copy(script_, at_, end, layer);
    at_ = end;
  }

  /// The length of the line end after the backslash that stands here. A file with CRLF is converted before it runs.
  std::size_t continuation() const { return peek(1) == '\n' ? 1 : peek(1) == '\r' && peek(2) == '\n' ? 2 : 0; }

  void add_escape(std::vector<Text>& out, Quoting layer) {
    const std::size_t end = at_ + 1 + std::max<std::size_t>(continuation(), 1);
    for (Text& text : out) text.unescape(script_, at_, end, continuation() > 0 ? "" : text_.substr(at_ + 1, 1), layer);
    at_ = end;
  }

  void add_value(std::vector<Text>& out, const Value& value, std::size_t start, std::optional<Quoting> layer) {
    state_.collector.spend(value.weight() * out.size());
    append_each(out, texts_for(value, {script_, start, at_, layer}));
  }

  Value look_up(std::string_view name) const { return dry_ ? Value() : state_.look_up(name); }

  /// After the `${`. A database's default is taken. Any other may be a mark, such as `all`, that never reaches Hive.
  Value braced_variable() {
    const std::size_t start = at_;
    const std::string_view name = name_at(at_);
    skip_to_closing('{', '}', 1);
    const std::string_view rest = text_.substr(start + name.size(), at_ - start - name.size());
    if (rest == "}") return look_up(name);
    const bool has_default =
        is_named_like_database(name) && rest.size() > 3 && (rest.starts_with(":-") || rest.starts_with(":="));
    if (!has_default || !source::is_letter(rest[2]) || name_at(start + name.size() + 2).size() + 3 != rest.size())
      return {};
    Value value = look_up(name);
    if (value.texts.empty() || is_nothing(value)) value.texts = {script_.slice(start + name.size() + 2, at_ - 1)};
    return value;
  }

  /// Reads `$name`, `${...}`, `$(...)` or a command in backticks, if one starts here.
  bool substitution(std::vector<Text>& out, Quoting layer) {
    if (!starts_expansion(peek())) return false;
    const std::size_t start = at_;
    Value value;
    if (peek() == '`') {
      value = backticks(layer);
    } else if (take("$((")) {
      skip_to_closing('(', ')', 2);
    } else if (take("$(")) {
      value = commands(')');
    } else if (take("${")) {
      value = braced_variable();
    } else if (take("$[")) {
      skip_to_closing('[', ']', 1);
    } else if (peek() == '$' && (source::is_word(peek(1)) || std::string_view("@*#?$!").find(peek(1)) != kNotFound)) {
      const bool named = source::is_word(peek(1)) && !source::is_digit(peek(1));
      const std::string_view name = named ? name_at(at_ + 1) : text_.substr(at_ + 1, 1);
      at_ += 1 + name.size();
      value = look_up(name);
    } else {
      return false;
    }
    if (value.name.empty()) {
      value.name = text_.substr(start, at_ - start);
      for (Text& text : value.texts) text = text.slice(0, text.str().find_last_not_of('\n') + 1);
    }
    add_value(out, value, start, layer);
    return true;
  }

  void skip_to_closing(char open, char close, int depth) {
    for (; at_ < text_.size() && depth > 0; ++at_) depth += text_[at_] == open ? 1 : text_[at_] == close ? -1 : 0;
  }

  Value backticks(Quoting layer) {
    const std::string_view escapable = layer == Quoting::ShellDouble ? "$`\\\"" : "$`\\";
    std::vector<Text> inner(1);
    for (++at_; at_ < text_.size() && !take("`");) {
      if (peek() == '\\' && escapable.find(peek(1)) != kNotFound) {
        add_escape(inner, Quoting::Backticks);
      } else {
        add_copy(inner, std::min(text_.find_first_of("`\\", at_ + 1), text_.size()), Quoting::Backticks);
      }
    }
    return dry_ ? Value() : Shell(inner.front(), state_).commands(')');
  }

  Value here_document() {
    const bool strips_tabs = take("-");
    skip_blanks();
    const std::size_t start = at_;
    const std::string delimiter = spelling_of(word());
    const bool literal = text_.substr(start, at_ - start).find_first_of("'\"\\") != kNotFound;
    if (delimiter.empty() || source::is_digit(delimiter.front())) return {};  // A shift, in arithmetic.

    std::size_t line = find("\n", at_);
    while (line < text_.size() && text_[line - 1] == '\\') line = find("\n", line + 1);
    line = std::max(line + 1, after_here_documents_);
    Text body;
    while (line < text_.size()) {
      const std::size_t begin = strips_tabs ? std::min(text_.find_first_not_of('\t', line), text_.size()) : line;
      line = find("\n", begin) + 1;
      std::string_view content = text_.substr(begin, line - 1 - begin);
      if (content.ends_with('\r')) content.remove_suffix(1);
      if (content == delimiter) break;
      body.copy(script_, begin, line);
    }
    after_here_documents_ = std::min(line, text_.size());
    if (literal || dry_) return Value::of(std::move(body));
    Value value = Value::of({});
    Shell(body, state_).expand(value.texts, Quoting::HereDocument, 0);
    return value;
  }

  const Text& script_;
  std::string_view text_;
  ShellState& state_;
  Collector::Nested nested_;
  std::size_t at_ = 0;
  std::size_t after_here_documents_ = 0;
  std::vector<bool> has_else_;  // For each open `if`, `case` and loop.
  bool dry_ = false;            // In a function's definition, of which only the end is sought.
};

/// Another file may call them.
void run_uncalled_functions(ShellState& state) {
  for (const auto functions = state.functions; const auto& [name, body] : functions) {
    if (state.called.contains(name)) continue;
    state.running.insert(name);
    Shell(body, state).commands('}');
    state.running.erase(name);
  }
}

}  // namespace

void read_shell(const Text& script, Collector& collector) {
  ShellState state(collector);
  Shell(script, state).commands();
  run_uncalled_functions(state);
}

Invocation::Values variables_after(const Text& script, Collector& collector) {
  ShellState state(collector);
  Shell(script, state).commands();
  Invocation::Values values = state.values();
  run_uncalled_functions(state);
  const Invocation::Values later = state.values();
  for (auto& [name, value] : values) {
    if (later.at(name) != value) value.reset();
  }
  return values;
}

Value expand_quoted(const Text& script, Collector& collector) {
  ShellState state(collector);
  Value value = Value::of({});
  Shell(script, state).expand(value.texts, Quoting::ShellDouble, 0);
  return value;
}

}  // namespace advisor::embedded
