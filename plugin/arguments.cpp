#include "plugin/arguments.h"

#include <cstring>

#include "plugin/owned.h"

namespace refpaint {
namespace {

constexpr const char* last_reference = "refpaint-last-reference";

template <typename Enum>
  requires std::is_enum_v<Enum>
void declare(GimpProcedure* procedure, const Option& option, Enum value) {
  GimpChoice* values = gimp_choice_new();
  for (int id = 0; const Choice& choice : choices(value))
    gimp_choice_add(values, choice.name, id++, choice.label, nullptr);
  gimp_procedure_add_choice_argument(procedure, option.name, option.label, option.help, values, name_of(value),
                                     G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, bool value) {
  gimp_procedure_add_boolean_argument(procedure, option.name, option.label, option.help, value, G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, int grow) {
  gimp_procedure_add_int_argument(procedure, option.name, option.label, option.help, Options::automatic_grow,
                                  Options::most_grow, grow, G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, const std::string& value) {
  gimp_procedure_add_string_argument(procedure, option.name, option.label, option.help, value.c_str(),
                                     G_PARAM_READWRITE);
}

template <typename Value>
void read(GimpProcedureConfig* config, const Option& option, Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(gimp_procedure_config_get_choice_id(config, option.name));
  } else if constexpr (std::is_integral_v<Value>) {
    int number = 0;  // A gboolean is an int too.
    g_object_get(config, option.name, &number, nullptr);
    value = static_cast<Value>(number);
  } else {
    g_autofree char* text = nullptr;
    g_object_get(config, option.name, &text, nullptr);
    value = text != nullptr ? text : "";
  }
}

}  // namespace

void declare_arguments(GimpProcedure* procedure) {
  gimp_procedure_add_layer_argument(procedure, "reference", "Re_ference",
                                    "Another shot of the scene: a layer, a group of layers, or none", TRUE,
                                    static_cast<GParamFlags>(G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE));
  Options defaults;
  for_each_option(defaults, [&](const Option& option, const auto& value) { declare(procedure, option, value); });
  gimp_procedure_add_layer_return_value(procedure, "layer", "Layer", "The new layer", FALSE, G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value(procedure, "report", "Report", "What was done, as JSON", "",
                                         G_PARAM_READWRITE);
}

Options read_options(GimpProcedureConfig* config) {
  Options options;
  for_each_option(options, [&](const Option& option, auto& value) { read(config, option, value); });
  return options;
}

GimpLayer* read_reference(GimpProcedureConfig* config) {
  g_autoptr(GimpLayer) reference = nullptr;  // libgimp keeps it alive until the procedure returns.
  g_object_get(config, "reference", &reference, nullptr);
  return reference;
}

void remember_reference(GimpLayer* reference) {
  const gint32 id = reference != nullptr ? gimp_item_get_id(GIMP_ITEM(reference)) : -1;
  const Owned<GimpParasite> parasite(gimp_parasite_new(last_reference, 0, sizeof id, &id));
  gimp_attach_parasite(parasite.get());
}

std::optional<GimpLayer*> remembered_reference() {
  const Owned<GimpParasite> parasite(gimp_get_parasite(last_reference));
  if (parasite == nullptr) return std::nullopt;
  gint32 id = 0;
  std::memcpy(&id, gimp_parasite_get_data(parasite.get(), nullptr), sizeof id);
  if (id == -1) return nullptr;
  if (!gimp_item_id_is_valid(id)) return std::nullopt;
  return gimp_layer_get_by_id(id);
}

}  // namespace refpaint
