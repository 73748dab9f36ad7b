// Whatever the bytes, our parsers accept them or throw `Malformed`.
#include "model_loader/model_error.h"
#include "model_loader/safetensors_header.h"
#include "model_loader/state_dict.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with('{')) {
    refpaint::SafetensorsHeader::parse(bytes, 1000);
  } else {
    refpaint::parse_state_dict(bytes);
  }
  return 0;
} catch (const refpaint::Malformed&) {
  return 0;
}
