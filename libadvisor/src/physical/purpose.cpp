#include "physical/purpose.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "physical/join_sides.h"
#include "physical/storage.h"
#include "source/wording.h"

namespace advisor::physical {
namespace {

using logical::OperatorGraph;
using logical::OperatorId;
namespace op = logical::op;

constexpr std::size_t kMostNames = 3;

/// Verbs in the order of their first use, each with its objects.
class Phrases {
 public:
  void add(std::string_view verb, std::string object = {}) {
    auto phrase = std::ranges::find(phrases_, verb, &Phrase::verb);
    if (phrase == phrases_.end()) phrase = phrases_.insert(phrase, {verb});
    if (!object.empty() && phrase->seen.insert(object).second) phrase->objects.push_back(std::move(object));
  }

  bool empty() const { return phrases_.empty(); }

  std::string text() const {
    std::vector<std::string> clauses;
    for (const Phrase& phrase : phrases_) {
      clauses.emplace_back(phrase.verb);
      if (!phrase.objects.empty()) clauses.back() += " " + source::listed(phrase.objects, "and", kMostNames);
    }
    return source::listed(clauses, "and", clauses.size());
  }

 private:
  struct Phrase {
    std::string_view verb;
    std::vector<std::string> objects;
    std::unordered_set<std::string> seen;
  };
  std::vector<Phrase> phrases_;
};

/// "town", "(town, day)", or a count where the keys would be too long to read.
std::string key_list(const OperatorGraph& graph, const std::vector<logical::ExprPtr>& keys) {
  constexpr std::size_t kLongest = 48;
  std::string text;
  for (const logical::ExprPtr& key : keys) {
    text += (text.empty() ? "" : ", ") + logical::to_string(*key, graph.columns);
    if (text.size() > kLongest) return source::counted(static_cast<std::int64_t>(keys.size()), "key");
  }
  return keys.size() == 1 ? text : "(" + text + ")";
}

template <typename Item>
std::string key_list(const OperatorGraph& graph, const std::vector<Item>& items) {
  std::vector<logical::ExprPtr> keys;
  for (const Item& item : items) keys.push_back(item.expr);
  return key_list(graph, keys);
}

/// What a reducer does for the shuffle that feeds it, where no operator of its own says so.
void describe_shuffle(const OperatorGraph& graph, const op::ReduceSink& shuffle, Phrases& phrases) {
  using enum op::ShuffleCause;
  if (shuffle.cause == OrderBy && !shuffle.keys.empty()) {
    phrases.add("orders by", key_list(graph, shuffle.keys));
  } else if (shuffle.cause == SortBy && !shuffle.keys.empty()) {
    phrases.add(shuffle.partition_by.empty() ? "sorts by" : "clusters by", key_list(graph, shuffle.keys));
  } else if (shuffle.cause == Distribute && !shuffle.partition_by.empty()) {
    phrases.add("distributes by", key_list(graph, shuffle.partition_by));
  } else if (shuffle.cause == Buckets) {
    phrases.add("fills the buckets");
  } else if (shuffle.cause == DynamicPartitions) {
    phrases.add("sorts by partition");
  } else if (shuffle.cause == Limit) {
    phrases.add("applies the limit");
  }
}

void describe_group_by(const OperatorGraph& graph, const logical::Operator& node, Phrases& phrases) {
  const auto& group_by = *node.as<op::GroupBy>();
  const auto* shuffle = graph[node.parents.front()].as<op::ReduceSink>();
  if (group_by.mode == op::GroupByMode::Hash) return;
  if (shuffle != nullptr && shuffle->cause == op::ShuffleCause::Statistics) {
    phrases.add("computes column statistics");
  } else if (group_by.aggregate.keys.empty()) {
    phrases.add("aggregates all rows");
  } else if (group_by.aggregate.select_distinct) {
    phrases.add("removes duplicates");
  } else {
    const bool partial = group_by.mode == op::GroupByMode::Partial;
    phrases.add(partial ? "partly groups by" : "groups by", key_list(graph, group_by.aggregate.keys));
  }
}

void describe_join(const JoinDecision& join, Phrases& phrases) {
  if (join.strategy == JoinStrategy::Shuffle || join.strategy == JoinStrategy::SortMergeBucket) {
    const std::string_view verb = join.strategy == JoinStrategy::Shuffle ? "joins" : "merge-joins the buckets of";
    for (const JoinInput& input : join.inputs) {
      phrases.add(verb, input.tables.size() == 1 ? input.tables.front() : "the rows so far");
    }
    return;
  }
  for (const JoinInput& input : join.inputs) {
    if (input.hashed)
      phrases.add(join.strategy == JoinStrategy::DynamicHash ? "hash-joins" : "map-joins", input_name(input));
  }
}

void describe_operator(const OperatorGraph& graph, const logical::Operator& node, Phrases& phrases) {
  if (node.parents.size() == 1) {
    if (const auto* shuffle = graph[node.parents.front()].as<op::ReduceSink>())
      describe_shuffle(graph, *shuffle, phrases);
  }
  if (node.is<op::GroupBy>()) describe_group_by(graph, node, phrases);
  if (node.is<op::Union>()) phrases.add("unites", source::counted(std::ssize(node.parents), "branch", "branches"));
  if (node.is<op::Ptf>()) phrases.add("computes window functions");
  if (node.is<op::Udtf>()) phrases.add("expands rows");
  if (node.is<op::Script>()) phrases.add("runs a script");
}

}  // namespace

std::string describe_purpose(const OperatorGraph& graph, std::span<const OperatorId> operators,
                             std::span<const JoinDecision> joins) {
  std::vector<OperatorId> ordered(operators.begin(), operators.end());
  std::ranges::sort(ordered);
  Phrases phrases;
  for (const OperatorId id : ordered) {
    if (const auto* scan = graph[id].as<op::TableScan>()) {
      scan->values ? phrases.add("makes literal rows") : phrases.add("scans", scan->scan.name);
    }
  }
  for (const OperatorId id : ordered) {
    describe_operator(graph, graph[id], phrases);
    if (!graph[id].is<op::Join>()) continue;
    const auto join = std::ranges::find(joins, id, &JoinDecision::id);
    join == joins.end() ? phrases.add("joins") : describe_join(*join, phrases);
  }
  for (const OperatorId id : ordered) {
    const auto* sink = graph[id].as<op::FileSink>();
    if (sink == nullptr || sink->column_statistics) continue;
    const logical::Destination& destination = graph.destinations[sink->destination];
    if (leaves_files(destination)) {
      phrases.add("writes", destination.name);
    }
  }
  return phrases.empty() ? "passes the rows on" : phrases.text();
}

}  // namespace advisor::physical
