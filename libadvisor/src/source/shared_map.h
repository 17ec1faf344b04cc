#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace advisor::source {

/// A map whose copies share their entries: a copy takes constant time, and a change logarithmic time.
/// The tree is ordered by the keys' hashes, which keeps it balanced whatever order they come in.
template <typename T>
class SharedMap {
 public:
  /// The value, which lives until the key is set again in every copy that holds it; or null.
  const T* find(std::string_view key) const {
    if (!root_) return nullptr;
    const Rank rank = rank_of(key);
    for (const Node* node = root_.get(); node != nullptr;) {
      if (rank == node->rank()) return &node->entry->value;
      node = (rank < node->rank() ? node->left : node->right).get();
    }
    return nullptr;
  }

  void set(std::string key, T value) {
    const std::size_t hash = rank_of(key).first;
    root_ = with(root_.get(), {hash, std::make_shared<const Entry>(Entry{std::move(key), std::move(value)}), {}, {}});
  }

  /// Calls `visit(key, value)` for each entry, in no useful order.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    walk(root_.get(), visit);
  }

 private:
  using Rank = std::pair<std::size_t, std::string_view>;

  struct Entry {
    std::string key;
    T value;
  };

  struct Node {
    std::size_t hash = 0;
    std::shared_ptr<const Entry> entry;
    std::shared_ptr<const Node> left;
    std::shared_ptr<const Node> right;

    Rank rank() const { return {hash, entry->key}; }
  };

  static Rank rank_of(std::string_view key) { return {std::hash<std::string_view>{}(key), key}; }

  static std::shared_ptr<const Node> with(const Node* node, const Node& leaf) {
    if (node == nullptr) return std::make_shared<const Node>(leaf);
    Node copy = *node;
    if (leaf.rank() == node->rank()) {
      copy.entry = leaf.entry;
    } else {
      auto& child = leaf.rank() < node->rank() ? copy.left : copy.right;
      child = with(child.get(), leaf);
    }
    return std::make_shared<const Node>(std::move(copy));
  }

  template <typename Visit>
  static void walk(const Node* node, const Visit& visit) {
    if (node == nullptr) return;
    walk(node->left.get(), visit);
    visit(node->entry->key, node->entry->value);
    walk(node->right.get(), visit);
  }

  std::shared_ptr<const Node> root_;
};

}  // namespace advisor::source
