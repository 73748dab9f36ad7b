// Reads the data in a Python pickle and runs none of it: a call is only recorded, with its arguments.
// It uses no LibTorch, so that it fuzzes quickly.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace refpaint {

struct PickledValue {
  enum class Kind : std::uint8_t { other, integer, text, global, sequence, call, persistent };
  Kind kind = Kind::other;
  std::int64_t integer = 0;
  std::string_view text;  // Within the pickle's bytes. Of a global, its name without the module.
  // A sequence's items; a call's callee and arguments; a persistent reference's id.
  std::vector<PickledValue*> parts;
  // What was stored in it by key, be it a dict or the result of a call.
  std::vector<std::pair<PickledValue*, PickledValue*>> entries;
};

class Pickle {
 public:
  // `bytes` must outlive it. Throws `Malformed`.
  explicit Pickle(std::string_view bytes);
  [[nodiscard]] const PickledValue& root() const { return *stack_.back(); }

 private:
  void execute(char opcode);
  std::string_view take(std::size_t count);
  std::uint32_t take_number(std::size_t bytes);
  std::string_view take_line();
  void push(PickledValue::Kind kind, std::string_view text = {}, std::vector<PickledValue*> parts = {});
  void push_integer(std::int64_t value);
  PickledValue& top();
  std::vector<PickledValue*> pop(std::size_t count);
  std::vector<PickledValue*> pop_to_mark();
  void store_entries(const std::vector<PickledValue*>& keys_and_values);
  void remember(std::size_t index);
  void recall(std::size_t index);

  std::string_view rest_;
  std::deque<PickledValue> values_;  // Owns them all, so that cycles cost nothing.
  std::vector<PickledValue*> stack_;
  std::vector<std::size_t> marks_;
  std::vector<PickledValue*> memo_;
};

}  // namespace refpaint
