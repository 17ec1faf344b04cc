#pragma once

#include <antlr4-runtime.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "syntax/classify.h"

// Presents lexemes to ANTLR without allocating for each. Texts and lines are never asked for, since error messages
// are our own.
namespace advisor::syntax {

class LexemeToken final : public antlr4::Token {
 public:
  LexemeToken(const Lexeme& lexeme, std::size_t index) : lexeme_(lexeme), index_(static_cast<std::uint32_t>(index)) {}

  const Lexeme& lexeme() const { return lexeme_; }

  std::size_t getType() const override { return lexeme_.type == kNoToken ? antlr4::Token::EOF : lexeme_.type; }
  std::size_t getTokenIndex() const override { return index_; }
  std::size_t getStartIndex() const override { return lexeme_.range.begin; }
  std::size_t getStopIndex() const override { return lexeme_.range.end - 1; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  std::size_t getLine() const override { return 0; }
  std::size_t getCharPositionInLine() const override { return 0; }
  std::string getText() const override { return {}; }
  std::string toString() const override { return {}; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }

 private:
  Lexeme lexeme_;
  std::uint32_t index_;
};

inline const Lexeme& lexeme_of(const antlr4::Token* token) { return static_cast<const LexemeToken*>(token)->lexeme(); }

class LexemeStream final : public antlr4::TokenStream {
 public:
  explicit LexemeStream(std::span<const Lexeme> lexemes) {
    tokens_.reserve(lexemes.size() + 1);
    for (const Lexeme& lexeme : lexemes) tokens_.emplace_back(lexeme, tokens_.size());
    tokens_.emplace_back(Lexeme{}, tokens_.size());
  }

  antlr4::Token* LT(ssize_t offset) override {
    if (offset > 0) return &ahead(offset);
    const auto back = static_cast<std::size_t>(-offset);
    return back == 0 || back > index_ ? nullptr : &tokens_[index_ - back];
  }

  std::size_t LA(ssize_t offset) override {
    if (offset > 0) return ahead(offset).getType();
    const antlr4::Token* token = LT(offset);
    return token != nullptr ? token->getType() : antlr4::Token::INVALID_TYPE;
  }

  void consume() override { seek(index_ + 1); }
  void seek(std::size_t index) override { index_ = std::min(index, tokens_.size() - 1); }
  std::size_t index() override { return index_; }
  std::size_t size() override { return tokens_.size(); }
  antlr4::Token* get(std::size_t index) const override { return &tokens_[index]; }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*context*/) override { return {}; }
  std::string getText(antlr4::Token* /*first*/, antlr4::Token* /*last*/) override { return {}; }

 private:
  LexemeToken& ahead(ssize_t offset) { return tokens_[std::min(index_ + offset - 1, tokens_.size() - 1)]; }

  mutable std::vector<LexemeToken> tokens_;  // ANTLR hands out pointers to non-const tokens.
  std::size_t index_ = 0;
};

}  // namespace advisor::syntax
