#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/script.h"  // IWYU pragma: export
#include "lint/diagnosis.h"   // IWYU pragma: export
#include "lint/rule.h"        // IWYU pragma: export

namespace advisor::lint {

/// What one rule said of a script.
struct Verdict {
  struct Gap {
    std::size_t statement = 0;
    std::string table;
  };
  std::vector<Diagnosis> diagnoses;
  std::vector<Gap> gaps;  ///< Where it stayed silent for lack of statistics.

  /// Past this many, a diagnosis is only counted, unless it is the first that is so severe.
  static constexpr std::size_t kMostDiagnoses = 10'000;
  std::size_t omitted = 0;
  Severity severest = Severity::Note;  ///< Of those that are kept.

  /// Decides whether the last diagnosis stays, once the rule is done with it.
  void settle_last();

 private:
  std::size_t settled_ = 0;
};

/// One statement as a rule sees it. Ranges are offsets into `text()` unless they are said to be in the file.
class Context {
 public:
  Context(const analysis::Script& script, std::size_t index, bool followed_by_query, Verdict& verdict);

  const analysis::Script& script() const { return *script_; }
  const analysis::AnalyzedStatement& statement() const { return script_->statements[index_]; }
  std::size_t index() const { return index_; }
  /// Whether a later statement could feel a setting that is changed for this one.
  bool followed_by_query() const { return followed_by_query_; }

  std::string_view file() const { return script_->document->text; }
  std::string_view text() const { return statement().source.text; }
  /// The text of a range on one line and cut to a readable length, for a message.
  std::string excerpt(source::Range range) const;

  const Options& options() const { return *script_->options; }
  const settings::Settings& settings() const { return statement().before.settings; }
  const catalog::Catalog& catalog() const { return statement().before.catalog; }
  /// The table or view of that name, or null if it is unknown.
  std::shared_ptr<const catalog::Table> table(const syntax::TableName& name) const {
    return catalog().find(name.database, name.name);
  }
  std::string qualify(const syntax::TableName& name) const { return catalog().qualify(name.database, name.name); }
  Release version() const { return settings().version(); }
  Release language() const { return settings().language(); }
  std::int64_t threshold(const Threshold& threshold) const;
  /// Whether a value is certain, rather than a default of Hive's that the site may have changed.
  bool settled(const settings::Value& value) const;

  /// The statement's syntax tree, if it is of that kind.
  template <typename Node>
  const Node* as() const {
    return statement().ast ? std::get_if<Node>(&statement().ast->node) : nullptr;
  }
  const logical::BoundQuery* bound() const { return statement().bound.get(); }
  const physical::Plan* plan() const { return statement().plan.get(); }
  /// Null where `plan` is.
  const logical::OperatorGraph* operators() const { return statement().operators.get(); }
  const analysis::Nodes& nodes() const { return statement().nodes(); }
  /// The bound relation that a record of the planner stands for, if it is of that kind.
  template <typename Node>
  const logical::Relation* written(const logical::NodeOrigin& origin) const {
    const std::vector<const logical::Relation*>& all = nodes().by_origin;
    const logical::Relation* relation = origin.id < all.size() ? all[origin.id] : nullptr;
    return relation != nullptr && relation->is<Node>() ? relation : nullptr;
  }

  /// An empty range stands for the whole statement. The result is valid until the next report.
  Diagnosis& report(source::Range range, std::string message, std::string help);
  Diagnosis& report_in_file(source::Range in_file, std::string message, std::string help);
  /// Says that the rule would have judged this statement had it known the size of "db.table".
  void needs_statistics(const std::string& table);

 private:
  const analysis::Script* script_;
  std::size_t index_;
  bool followed_by_query_;
  Verdict* verdict_;
};

}  // namespace advisor::lint
