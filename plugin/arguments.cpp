#include "plugin/arguments.h"

#include "plugin/owned.h"

namespace refpaint {
namespace {

constexpr const char* last_reference = "refpaint-last-reference";

template <typename Enum>
  requires std::is_enum_v<Enum>
void declare(GimpProcedure* procedure, const Option& option, Enum value) {
  GimpChoice* values = gimp_choice_new();
  for (int id = 0; const Choice& choice : choices(value))
    gimp_choice_add(values, choice.name, id++, translated(choice.label), nullptr);
  gimp_procedure_add_choice_argument(procedure, option.name, translated(option.label), translated(option.help), values,
                                     name_of(value), G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, bool value) {
  gimp_procedure_add_boolean_argument(procedure, option.name, translated(option.label), translated(option.help), value,
                                      G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, int grow) {
  gimp_procedure_add_int_argument(procedure, option.name, translated(option.label), translated(option.help),
                                  Options::automatic_grow, Options::most_grow, grow, G_PARAM_READWRITE);
}

void declare(GimpProcedure* procedure, const Option& option, const std::string& value) {
  gimp_procedure_add_string_argument(procedure, option.name, translated(option.label), translated(option.help),
                                     value.c_str(), G_PARAM_READWRITE);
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
  gimp_procedure_add_layer_argument(procedure, "reference", translated("Reference"),
                                    translated("Another shot of the scene: a layer, a group of layers, or none"), TRUE,
                                    static_cast<GParamFlags>(G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE));
  Options defaults;
  for_each_option(defaults, [&](const Option& option, const auto& value) { declare(procedure, option, value); });
  gimp_procedure_add_layer_return_value(procedure, "layer", translated("Layer"), translated("The new layer"), FALSE,
                                        G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value(procedure, "report", translated("Report"),
                                         translated("What was done, as JSON"), "", G_PARAM_READWRITE);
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

void remember_reference(GimpLayer* reference, const Workbench& workbench) {
  std::string text = workbench.uri_of(reference);
  if (text.empty()) text = std::to_string(reference != nullptr ? gimp_item_get_id(GIMP_ITEM(reference)) : -1);
  const Owned<GimpParasite> parasite(gimp_parasite_new(last_reference, 0, text.size() + 1, text.c_str()));
  gimp_attach_parasite(parasite.get());
}

std::optional<GimpLayer*> remembered_reference(Workbench* opener) {
  const Owned<GimpParasite> parasite(gimp_get_parasite(last_reference));
  if (parasite == nullptr) return std::nullopt;
  const std::string text = static_cast<const char*>(gimp_parasite_get_data(parasite.get(), nullptr));
  if (g_uri_peek_scheme(text.c_str()) != nullptr)
    return opener != nullptr ? std::optional(opener->open(text)) : std::nullopt;
  const gint32 id = std::stoi(text);
  if (id == -1) return nullptr;
  if (!gimp_item_id_is_valid(id)) return std::nullopt;
  return gimp_layer_get_by_id(id);
}

}  // namespace refpaint
