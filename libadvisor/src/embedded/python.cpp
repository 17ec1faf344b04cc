#include "embedded/python.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "advisor/input.h"
#include "embedded/python_calls.h"
#include "embedded/python_lexer.h"
#include "embedded/python_strings.h"
#include "source/ascii.h"

namespace advisor::embedded {
namespace {

// Calls of the file's own functions are followed this deep.
constexpr std::size_t kDeepestCall = 4;

class Python {
 public:
  Python(const Text& file, Collector& collector)
      : file_(file), tokens_(tokenize_python(file.str())), collector_(collector) {}

  void run() {
    for (std::size_t i = 0; i + 1 < tokens_.size(); ++i) {
      if (spelling(i) != "global") continue;
      while (tokens_[i + 1].kind != Kind::LineEnd) mutable_globals_.emplace(spelling(++i));
    }
    block(0);
    // Another file may call the others. Following one may define more.
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      if (!functions_[i].called) call_own(i, {});
    }
  }

 private:
  using Kind = PythonToken::Kind;

  struct Function {
    std::size_t parameters = 0;  // The token after its opening bracket.
    Runner base_class = Runner::Unknown;
    bool called = false;
  };
  struct Frame {
    std::size_t function = 0;
    Variables variables;
    std::optional<Value> result;
  };

  const PythonToken& token() const { return tokens_[at_]; }
  std::string_view spelling(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].range.of(file_.str()) : "";
  }
  bool at_line_end() const { return token().kind == Kind::LineEnd; }
  bool at_closing() const {
    return at_line_end() || spelling(at_) == ")" || spelling(at_) == "]" || spelling(at_) == "}";
  }
  bool take(std::string_view word) {
    if (at_line_end() || spelling(at_) != word) return false;
    ++at_;
    return true;
  }
  bool more_lines() {
    while (at_line_end() && at_ + 1 < tokens_.size()) ++at_;
    return !at_line_end();
  }
  Variables& variables() { return frames_.empty() ? globals_ : frames_.back().variables; }

  void block(std::uint32_t least_indent) {
    const Collector::Nested nested(collector_);
    while (more_lines() && token().indent >= least_indent) statement();
  }

  /// What follows a compound statement's head.
  void suite(std::uint32_t indent) {
    while (!at_line_end() && !take(":")) {
      if (take("as") && token().kind == Kind::Name) {
        set(std::string(spelling(at_++)), last_);
      } else {
        any_expression();
      }
    }
    if (at_line_end()) return block(indent + 1);
    while (!at_line_end()) simple_statement();
  }

  void statement() {
    const std::uint32_t indent = token().indent;
    take("async");
    if (take("def")) return define(indent);
    const std::string_view word = spelling(at_);
    if (take("class")) return define_class(indent);
    if (take("with")) return suite(indent);
    if (!take("if") && !take("try") && !take("while") && !take("for")) return simple_statement();
    // `try` is taken to succeed, so that only its handlers are branches.
    if (word == "try") suite(indent);
    variables().begin_branches();
    if (word == "for") {
      loop(indent);
    } else if (word != "try") {
      suite(indent);
    }
    bool exhaustive = false;
    while (more_lines() && token().indent == indent) {
      exhaustive = word == "if" && spelling(at_) == "else";
      if (!take("elif") && !take("else") && !take("except") && !take("finally")) break;
      variables().next_branch();
      suite(indent);
      if (exhaustive) break;
    }
    variables().end_branches(exhaustive);
  }

  /// Its body is followed for each item of a list of statements or of dictionaries, and otherwise once.
  void loop(std::uint32_t indent) {
    const std::size_t target = at_;
    while (!at_line_end() && spelling(at_) != "in") set(std::string(spelling(at_++)), {});
    const bool single = at_ == target + 1;
    take("in");
    const Value list = expression();
    const auto tells = [](const Value& item) {
      return !item.keys.empty() || (item.only() != nullptr && opens_statement(item.only()->str()));
    };
    if (!single || !list.keys.empty()) return suite(indent);
    if (std::ranges::none_of(list.items, tells)) {
      set(std::string(spelling(target)), one_of(list.items, spelling(target)));
      return suite(indent);
    }
    const std::size_t body = at_;
    for (const Value& item : list.items) {
      at_ = body;
      set(std::string(spelling(target)), item);
      suite(indent);
    }
  }

  /// Airflow's PythonOperator calls the function with the arguments that stand beside it.
  void call_callable(const Call& made) {
    const Value* callable = made.keywords.item("python_callable");
    const auto own = callable != nullptr ? by_name_.find(callable->name) : by_name_.end();
    if (own == by_name_.end()) return;
    Call later;
    if (const Value* positional = made.keywords.item("op_args")) later.positional = positional->items;
    if (const Value* named = made.keywords.item("op_kwargs"); named != nullptr && !named->keys.empty())
      later.keywords = *named;
    call_own(own->second, later);
  }

  void define_class(std::uint32_t indent) {
    const Runner outer = std::exchange(base_class_, Runner::Unknown);
    for (std::size_t i = at_ + 1; i < tokens_.size() && tokens_[i].kind != Kind::LineEnd && spelling(i) != ":"; ++i) {
      const Runner base = runner_named(spelling(i));
      if (base_class_ == Runner::Unknown || base == Runner::Hive) base_class_ = base;
    }
    suite(indent);
    base_class_ = outer;
  }

  void define(std::uint32_t indent) {
    if (token().kind != Kind::Name || spelling(at_ + 1) != "(") return;
    const auto [known, fresh] = defined_at_.try_emplace(at_, functions_.size());
    if (fresh) functions_.push_back({at_ + 2, base_class_});
    by_name_[std::string(spelling(at_))] = known->second;
    do {
      while (!at_line_end()) ++at_;
    } while (more_lines() && token().indent > indent);
  }

  void simple_statement() {
    if (spelling(at_) == "import" || spelling(at_) == "from") return read_import();
    if (take("return")) {
      const Value value = expression_list();
      collector_.offer(value);
      if (frames_.empty()) return;
      std::optional<Value>& result = frames_.back().result;
      return result ? merge(*result, value) : void(result = value);
    }
    const std::size_t start = at_;
    const Value target = expression_list();
    if (at_ == start) any_expression();
    const std::size_t end = at_;
    if (take(":")) expression();
    const std::size_t sign = at_;
    if (!take("=") && !take("+=") && !take("%=")) return;
    Value value = expression_list();
    while (take("=")) value = expression_list();
    if (spelling(sign) == "+=") value = concatenate(target, start, end, value, sign + 1);
    if (spelling(sign) == "%=") value = percent(target, value);
    collector_.offer(value);
    if (dotted_name_end(start) == end) return set(source_of(start, end), std::move(value));
    // The items of a tuple, or one of a dictionary.
    for (std::size_t i = start; i < end && spelling(i - 1) != "["; ++i) set(std::string(spelling(i)), {});
  }

  /// A name tells what it stands for by the module that it is from.
  void read_import() {
    const std::size_t start = at_;
    while (!at_line_end() && spelling(at_) != ";") ++at_;
    const Runner runner = runner_named(source_of(start, at_));
    if (spelling(at_ - 2) == "as" || spelling(at_ - 1) == "connect")
      set(std::string(spelling(at_ - 1)), {.runner = runner});
  }

  void set(const std::string& name, Value value) {
    const bool shared = name.starts_with("self.");
    // Any method may set an attribute, so only what it is connected to is kept for the others.
    if (shared) globals_.set(name, {.runner = value.runner});
    variables().set(name, std::move(value));
  }

  Runner runner_of(std::string_view name) {
    const auto known = runners_.find(name);
    return (known != runners_.end() ? known : runners_.emplace(name, runner_named(name)).first)->second;
  }

  Value look_up(std::string_view name) {
    const Value* known = frames_.empty() ? nullptr : frames_.back().variables.find(name);
    if (known == nullptr && !mutable_globals_.contains(name)) known = globals_.find(name);
    // A constant of a class.
    if (known == nullptr && name.starts_with("self.")) known = globals_.find(name.substr(name.find('.') + 1));
    Value value = known != nullptr ? *known : Value();
    collector_.spend(value.weight());
    value.name = name;
    if (value.runner == Runner::Unknown && value.texts.empty()) value.runner = runner_of(name);
    return value;
  }

  std::string source_of(std::size_t first, std::size_t end) const {
    return first < end ? std::string(range_of(first, end).of(file_.str()).substr(0, 200)) : "";
  }
  source::Range range_of(std::size_t first, std::size_t end) const {
    return {tokens_[first].range.begin, tokens_[std::max(end, first + 1) - 1].range.end};
  }

  std::size_t dotted_name_end(std::size_t at) const {
    if (tokens_[at].kind != Kind::Name) return at;
    for (++at; spelling(at) == "." && tokens_[at + 1].kind == Kind::Name;) at += 2;
    return at;
  }

  /// Reads an expression, or else passes over a token.
  void any_expression() {
    const std::size_t start = at_;
    last_ = expression();
    if (at_ == start && !at_line_end()) ++at_;
  }

  Value expression_list() {
    Value first = expression();
    if (spelling(at_) != ",") return first;
    while (take(",")) collector_.offer(expression());
    collector_.offer(first);
    return {};
  }

  Value expression() {
    const Collector::Nested nested(collector_);
    Value value = operation();
    if (!take("if")) return value;
    operation();
    if (take("else")) merge(value, expression());
    return value;
  }

  Value operation() {
    static const std::set<std::string_view> others{
        "-", "*", "/", "**", "<", ">", "<=", ">=", "==", "!=", "|", "&", "^", "and", "or", "in", "is", "not"};
    const std::size_t start = at_;
    Value value = term();
    for (std::size_t end = at_; !at_line_end(); end = at_) {
      if (take("+")) {
        const Value right = term();
        value = concatenate(value, start, end, right, end + 1);
      } else if (others.contains(spelling(at_))) {
        const bool slash = spelling(at_++) == "/";
        const Value right = term();
        value = slash && is_named_like_script(spelling_of(right)) ? right : Value();  // The end of a path.
      } else {
        break;
      }
    }
    return value;
  }

  Value term() {
    Value value = postfix();
    while (take("%")) value = percent(value, postfix());
    return value;
  }

  Value percent(const Value& format, const Value& operand) {
    const auto fields = [&](std::string_view field) {
      const auto position = source::parse_integer(field);
      if (!position) return operand.item(field) != nullptr ? *operand.item(field) : Value();
      if (*position >= 0 && *position < std::ssize(operand.items)) return operand.items[*position];
      return *position == 0 ? operand : Value();
    };
    return fill_percent(format, fields, collector_);
  }

  /// The right operand ends at the current token.
  Value concatenate(const Value& left, std::size_t start, std::size_t end, const Value& right,
                    std::size_t right_start) {
    if (left.texts.empty() && right.texts.empty()) {
      Value list{.items = left.items};
      list.items.insert(list.items.end(), right.items.begin(), right.items.end());
      return list;
    }
    const auto texts = [&](Value value, std::size_t first, std::size_t last) {
      if (value.name.empty() && !value.texts.empty() && !value.open) return std::move(value.texts);
      if (value.name.empty()) value.name = source_of(first, last);
      const source::Range range = range_of(first, last);
      return texts_for(value, {file_, range.begin, range.end, std::nullopt});
    };
    Value sum{.texts = texts(left, start, end)};
    append_each(sum.texts, texts(right, std::min(right_start, at_), at_));
    collector_.spend(sum.weight());
    return sum;
  }

  Value postfix() {
    const std::size_t start = at_;
    Value value = atom();
    while (at_ > start && !at_line_end()) {
      if (spelling(at_) == "." && tokens_[at_ + 1].kind == Kind::Name) {
        const std::string name(spelling(at_ + 1));
        at_ += 2;
        value = take("(") ? call(std::move(value), name) : Value{.runner = value.runner};
      } else if (take("(")) {
        value = call({}, "");
      } else if (take("[")) {
        const Value index = collection();
        const Value* item = index.items.size() == 1 ? value.item(spelling_of(index.items[0])) : nullptr;
        value = item != nullptr ? Value(*item) : Value();
      } else {
        break;
      }
      if (value.texts.empty() && value.items.empty()) value.name = source_of(start, at_);
    }
    return value;
  }

  Value atom() {
    static const std::set<std::string_view> keywords{"if", "else", "for", "in", "as", "and", "or", "is", "not"};
    collector_.spend(sizeof(Value));
    const source::Range range = token().range;
    if (token().kind == Kind::String) return strings();
    if (token().kind == Kind::Number) return ++at_, Value::of(file_.slice(range.begin, range.end));
    if (take("(")) {
      const bool tuple = spelling(at_) == ")";
      Value items = collection();
      return !tuple && items.items.size() == 1 && spelling(at_ - 2) != "," ? Value(items.items.front()) : items;
    }
    if (take("[") || take("{")) return collection();
    if (token().kind != Kind::Name || keywords.contains(spelling(at_))) return {};

    const std::size_t start = at_;
    at_ = dotted_name_end(start);
    const std::size_t last = at_ - 1;
    if (!take("(")) return look_up(source_of(start, at_));
    const std::string name(spelling(last));
    Value receiver = last > start ? look_up(source_of(start, last - 1)) : Value{.runner = look_up(name).runner};
    // A list or a dictionary that is changed in place is no longer known.
    if (!receiver.items.empty() && (name == "append" || name == "extend" || name == "insert" || name == "update")) {
      set(receiver.name, {});
    }
    Value result = call(std::move(receiver), name);
    if (result.texts.empty() && result.items.empty()) result.name = source_of(start, at_);
    return result;
  }

  Value strings() {
    Value value = Value::of({});
    while (token().kind == Kind::String) {
      PythonString string = read_python_string(file_, tokens_[at_++].range);
      Value part = Value::of(std::move(string.text));
      collector_.spend(part.weight());
      if (string.formatted)
        part = fill_braces(part, [&](std::string_view field) { return look_up(field); }, collector_);
      append_each(value.texts, part.texts);
    }
    return value;
  }

  /// Reads up to and past the closing bracket.
  Value collection() {
    Value all;
    bool plain = true;
    while (!at_closing()) {
      Value item = expression();
      if (take(":")) {
        all.keys.push_back(spelling_of(item));
        item = expression();
      }
      if (!at_closing() && !take(",")) {
        plain = false;
        any_expression();
      }
      all.items.push_back(std::move(item));
    }
    if (!at_line_end()) ++at_;
    const std::string this_list = std::to_string(at_);
    for (const Value& item : all.items) collector_.offer_to(this_list, item);
    return plain && (all.keys.empty() || all.keys.size() == all.items.size()) ? all : Value();
  }

  /// After the opening bracket.
  Value call(Value receiver, const std::string& name) {
    Call made{std::move(receiver), name};
    while (!at_closing()) {
      if (token().kind == Kind::Name && spelling(at_ + 1) == "=") {
        made.keywords.keys.emplace_back(spelling(at_));
        at_ += 2;
        made.keywords.items.push_back(expression());
      } else if (take("**")) {
        const Value more = expression();
        for (std::size_t i = 0; i < more.keys.size(); ++i) {
          made.keywords.keys.push_back(more.keys[i]);
          made.keywords.items.push_back(more.items[i]);
        }
      } else {
        made.positional.push_back(expression());
      }
      while (!at_closing() && !take(",")) any_expression();
    }
    if (!at_line_end()) ++at_;
    if (name == "DAG" || name == "dag") return dag_ = std::move(made.keywords);
    if (name.ends_with("Operator")) {
      collector_.spend(dag_.weight());
      inherit_from_dag(made.keywords.item("dag") != nullptr ? Value(*made.keywords.item("dag")) : dag_, made);
    }
    call_callable(made);
    if (made.receiver.name == "self" && !frames_.empty())
      made.inherited_from = functions_[frames_.back().function].base_class;
    const auto own = made.receiver.name.empty() || made.receiver.name == "self" ? by_name_.find(name) : by_name_.end();
    if (own == by_name_.end() || !made.receiver.texts.empty()) return call_library(made, collector_);
    Value result = call_own(own->second, made);
    if (result.runner == Runner::Unknown && result.texts.empty()) result.runner = runner_of(name);
    return result;
  }

  /// Only a call that passes a string can tell more than the first did.
  Value call_own(std::size_t function, const Call& made) {
    const auto is_string = [](const Value& value) { return !value.texts.empty() || !value.items.empty(); };
    const bool informs =
        std::ranges::any_of(made.positional, is_string) || std::ranges::any_of(made.keywords.items, is_string);
    if (const auto known = results_.find(function); known != results_.end() && !informs) return known->second;
    if (frames_.size() == kDeepestCall || std::ranges::count(frames_, function, &Frame::function) > 0) return {};
    functions_[function].called = true;
    const std::size_t resume = std::exchange(at_, functions_[function].parameters);
    const std::uint32_t indent = token().indent;
    frames_.push_back({function});
    for (std::size_t position = 0; !at_closing();) {
      const bool takes_rest = take("**");
      if (takes_rest || take("*")) position = made.positional.size();
      const std::string name(spelling(at_));
      const Value* given = takes_rest ? &made.keywords : made.keywords.item(name);
      if (name != "self" && name != "cls" && position < made.positional.size()) given = &made.positional[position++];
      while (!at_closing() && !take(",")) any_expression();
      set(name, given != nullptr ? *given : Value());
    }
    take(")");
    suite(indent);
    Value result = std::move(frames_.back().result).value_or(Value());
    frames_.pop_back();
    at_ = resume;
    if (!informs) results_[function] = result;
    return result;
  }

  const Text& file_;
  std::vector<PythonToken> tokens_;
  Collector& collector_;
  std::size_t at_ = 0;
  Value last_;                           // Of `any_expression`, for the `as` after it.
  Runner base_class_ = Runner::Unknown;  // Of the class that is being defined.
  Value dag_;                            // The keyword arguments of the last DAG.
  Variables globals_;
  std::set<std::string, std::less<>> mutable_globals_;
  std::vector<Frame> frames_;
  std::vector<Function> functions_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, Runner, std::less<>> runners_;
  std::map<std::size_t, std::size_t> defined_at_;
  std::map<std::size_t, Value> results_;  // Of calls without known arguments.
};

}  // namespace

void read_python(const Text& file, Collector& collector) {
  Python(file, collector).run();
  collector.rewrite_wrapped([&](const Text& text) { return fill_leftovers(text, collector); });
}

}  // namespace advisor::embedded
