#include "model_loader/pickle.h"

#include <algorithm>

#include "model_loader/model_error.h"

namespace refpaint {
namespace {

using Kind = PickledValue::Kind;

void require(bool condition) {
  if (!condition) throw Malformed("its list of tensors is damaged");
}

}  // namespace

Pickle::Pickle(std::string_view bytes) : rest_(bytes) {
  for (char opcode = take(1)[0]; opcode != '.'; opcode = take(1)[0]) execute(opcode);
  require(!stack_.empty());
}

// The opcodes that protocols 2 to 4 use for plain data, by their names in Python's pickletools.
void Pickle::execute(char opcode) {
  // clang-format off
  switch (opcode) {
    case '\x80': take(1); return;  // PROTO
    case '\x95': take(8); return;  // FRAME
    case '(': return marks_.push_back(stack_.size());  // MARK
    case 'q': return remember(take_number(1));  // BINPUT
    case 'r': return remember(take_number(4));  // LONG_BINPUT
    case '\x94': return remember(memo_.size());  // MEMOIZE
    case 'h': return recall(take_number(1));  // BINGET
    case 'j': return recall(take_number(4));  // LONG_BINGET
    case 'K': return push_integer(take_number(1));  // BININT1
    case 'M': return push_integer(take_number(2));  // BININT2
    case 'J': return push_integer(static_cast<std::int32_t>(take_number(4)));  // BININT
    case '\x8a': return push(Kind::other, take(take_number(1)));  // LONG1, too large for any size here
    case 'G': return push(Kind::other, take(8));  // BINFLOAT
    case 'N': case '\x88': case '\x89': case '}': return push(Kind::other);  // NONE, NEWTRUE, NEWFALSE, EMPTY_DICT
    case '\x8c': return push(Kind::text, take(take_number(1)));  // SHORT_BINUNICODE
    case 'X': return push(Kind::text, take(take_number(4)));  // BINUNICODE
    case 'c': take_line(); return push(Kind::global, take_line());  // GLOBAL
    case '\x93': return push(Kind::global, pop(2)[1]->text);  // STACK_GLOBAL
    case ')': case ']': return push(Kind::sequence);  // EMPTY_TUPLE, EMPTY_LIST
    case '\x85': case '\x86': case '\x87': return push(Kind::sequence, {}, pop(opcode - '\x84'));  // TUPLE1 to 3
    case 't': return push(Kind::sequence, {}, pop_to_mark());  // TUPLE
    case 'a': case 'b': pop(1); return;  // APPEND, BUILD: no list or attribute is needed
    case 'e': pop_to_mark(); return;  // APPENDS
    case 's': return store_entries(pop(2));  // SETITEM
    case 'u': return store_entries(pop_to_mark());  // SETITEMS
    case 'R': return push(Kind::call, {}, pop(2));  // REDUCE
    case 'Q': return push(Kind::persistent, {}, pop(1));  // BINPERSID
    default: throw Malformed("it holds Python objects other than a state dict");
  }
  // clang-format on
}

std::string_view Pickle::take(std::size_t count) {
  require(count <= rest_.size());
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint32_t Pickle::take_number(std::size_t bytes) {
  std::uint32_t number = 0;
  for (unsigned shift = 0; const char byte : take(bytes)) {
    number |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
    shift += 8;
  }
  return number;
}

std::string_view Pickle::take_line() {
  const std::string_view line = take(rest_.find('\n'));
  take(1);
  return line;
}

void Pickle::push(Kind kind, std::string_view text, std::vector<PickledValue*> parts) {
  stack_.push_back(&values_.emplace_back(PickledValue{kind, 0, text, std::move(parts), {}}));
}

void Pickle::push_integer(std::int64_t value) {
  push(Kind::integer);
  top().integer = value;
}

PickledValue& Pickle::top() {
  require(!stack_.empty());
  return *stack_.back();
}

std::vector<PickledValue*> Pickle::pop(std::size_t count) {
  require(count <= stack_.size());
  std::vector<PickledValue*> popped(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
  stack_.resize(stack_.size() - count);
  return popped;
}

std::vector<PickledValue*> Pickle::pop_to_mark() {
  require(!marks_.empty() && marks_.back() <= stack_.size());
  const std::size_t mark = marks_.back();
  marks_.pop_back();
  return pop(stack_.size() - mark);
}

void Pickle::store_entries(const std::vector<PickledValue*>& keys_and_values) {
  for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
    top().entries.emplace_back(keys_and_values[i], keys_and_values[i + 1]);
  }
}

// Python numbers what it remembers in order.
void Pickle::remember(std::size_t index) {
  require(index == memo_.size());
  memo_.push_back(&top());
}

void Pickle::recall(std::size_t index) {
  require(index < memo_.size());
  stack_.push_back(memo_[index]);
}

}  // namespace refpaint
