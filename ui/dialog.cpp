#include "ui/dialog.h"

#include <libgimp/gimpui.h>

#include "core/advice.h"
#include "core/error.h"
#include "plugin/arguments.h"
#include "plugin/main_thread.h"
#include "ui/background.h"
#include "ui/chooser.h"
#include "ui/messages.h"
#include "ui/preview.h"
#include "ui/signals.h"

namespace refpaint {
namespace {

GtkWidget* new_options_box(GimpProcedureDialog* dialog) {
  g_autoptr(GList) common = nullptr;
  g_autoptr(GList) advanced = nullptr;
  Options defaults;
  for_each_option(defaults, [&](const Option& option, const auto& /*value*/) {
    GList*& list = option.advanced ? advanced : common;
    list = g_list_append(list, const_cast<char*>(option.name));
  });
  gimp_procedure_dialog_fill_box_list(dialog, "common", common);
  gimp_procedure_dialog_fill_box_list(dialog, "rare", advanced);
  gimp_procedure_dialog_get_label(dialog, "advanced-title", translated("A_dvanced"), FALSE, TRUE);
  gimp_procedure_dialog_fill_expander(dialog, "advanced", "advanced-title", FALSE, "rare");
  return gimp_procedure_dialog_fill_box(dialog, "options", "common", "advanced", nullptr);
}

// As gimp_procedure_dialog_new, with help that needs no browser.
GtkWidget* new_window(GimpProcedure* procedure, GimpProcedureConfig* config) {
  gboolean has_header_bar = FALSE;
  g_object_get(gtk_settings_get_default(), "gtk-dialogs-use-header", &has_header_bar, nullptr);
  const GimpHelpFunc help = [](const char*, gpointer window) { show_help(GTK_WIDGET(window)); };
  return GTK_WIDGET(g_object_new(GIMP_TYPE_PROCEDURE_DIALOG, "procedure", procedure, "config", config, "title",
                                 translated("Inpaint from Reference"), "role", "refpaint", "help-func", help, "help-id",
                                 gimp_procedure_get_name(procedure), "use-header-bar", has_header_bar, nullptr));
}

class Dialog {
 public:
  Dialog(GimpProcedure* procedure, GimpProcedureConfig* config, Workbench& workbench, Layers layers)
      : config_(config),
        workbench_(&workbench),
        proposes_(layers.reference == nullptr),
        window_(new_window(procedure, config)),
        chooser_(workbench, {layers.target, proposes_ ? propose_reference(layers.target) : layers.reference}, [this] {
          proposes_ = false;
          refresh();
        }) {
    gimp_window_set_transient(GTK_WINDOW(window_));
    GtkWidget* controls = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(controls), chooser_.widget());
    gtk_container_add(GTK_CONTAINER(controls), new_options_box(GIMP_PROCEDURE_DIALOG(window_)));
    GtkWidget* columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
    gtk_container_add(GTK_CONTAINER(columns), preview_.widget());
    gtk_container_add(GTK_CONTAINER(columns), controls);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(window_))), columns);
    gtk_widget_show_all(columns);
    gtk_window_set_resizable(GTK_WINDOW(window_), FALSE);
    on_change_ = on_signal(config, "notify", [this] {
      if (read_options(config_) != options_) refresh();
    });
    on_signal(window_, "map", [] { g_log(text_domain, G_LOG_LEVEL_DEBUG, "The dialog is shown."); });
    refresh();
  }

  ~Dialog() {
    g_signal_handler_disconnect(config_, on_change_);
    g_clear_handle_id(&timer_, g_source_remove);
    gtk_widget_hide(window_);
    gdk_display_flush(gdk_display_get_default());
    background_.drop();
    gtk_widget_destroy(window_);
  }

  std::optional<Accepted> run() {
    while (gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(window_))) {
      // The user has accepted the reference that is shown, whether or not a better one was about to be found.
      if (std::exchange(proposes_, false) || timer_ != 0) start_work();
      set_accepted(!fill_);
      if (fill_ && (!needs_consent(fill_->report) || ask_to_invent(window_, name_of(chooser_.layers().reference)))) {
        return Accepted{chooser_.layers(), *fill_};
      }
    }
    return std::nullopt;
  }

 private:
  // An OK that comes before the fill is ready waits for it. Until then the user may still cancel, or change their mind.
  void set_accepted(bool accepted) {
    is_accepted_ = accepted;
    gtk_dialog_set_response_sensitive(GTK_DIALOG(window_), GTK_RESPONSE_OK, static_cast<gboolean>(!accepted));
  }

  [[nodiscard]] bool needs_consent(const Report& report) const {
    return chooser_.layers().reference != nullptr && options_.method != Method::network_only &&
           options_.unmatched == Unmatched::fail && !report.is_matched();
  }

  // Drops what is under way, and starts again after a pause, in which the window is drawn and the user may go on
  // typing.
  void refresh() {
    options_ = read_options(config_);
    fill_.reset();
    set_accepted(false);
    background_.start({});
    preview_.say(translated("Working…"), true);
    g_clear_handle_id(&timer_, g_source_remove);
    timer_ = g_timeout_add_once(
        80,
        [](gpointer self) {
          static_cast<Dialog*>(self)->timer_ = 0;
          static_cast<Dialog*>(self)->start_work();
        },
        this);
  }

  void start_work() try {
    g_clear_handle_id(&timer_, g_source_remove);
    const Task task = workbench_->task(chooser_.layers(), options_);
    const std::vector<GimpLayer*> candidates = proposes_ ? chooser_.candidates() : std::vector<GimpLayer*>();
    proposes_ = candidates.size() > 1;
    if (proposes_) {
      start_ranking(task, candidates);
    } else {
      start_filling(task);
    }
    chooser_.load_thumbnails();
  } catch (const std::exception& failure) {
    preview_.say(describe(failure));
  }

  // Runs `work` in the background, and then what it returns. A failure goes into the line of text.
  void start(const Background::Job& work) {
    background_.start([this, work](const std::stop_token& stop) -> std::function<void()> {
      try {
        return work(stop);
      } catch (const std::exception& failure) {
        return [this, text = describe(failure)] { preview_.say(text); };
      }
    });
  }

  void start_ranking(const Task& task, const std::vector<GimpLayer*>& candidates) {
    preview_.say(translated("Looking for the best reference…"), true);
    std::vector<std::vector<Reference>> shots;
    shots.reserve(candidates.size());
    for (GimpLayer* layer : candidates)
      shots.push_back(workbench_->references({chooser_.layers().target, layer}, *task.photo));
    start([=, this, options = options_, size = preview_.size()](const std::stop_token& stop) {
      workbench_->prepare(options);
      show_original(task, size, stop);
      const std::size_t best = best_choice(*task.photo, task.selection, shots, stop);
      return [=, this] {
        chooser_.set_layers({chooser_.layers().target, candidates[best]});
        proposes_ = false;
        preview_.say(translated("Working…"), true);
        start_work();
      };
    });
  }

  void start_filling(const Task& task) {
    Options options = options_;
    options.unmatched = Unmatched::invent;  // OK asks first.
    start([=, this, size = preview_.size()](const std::stop_token& stop) {
      workbench_->prepare(options);
      show_original(task, size, stop);
      const Fill fill = workbench_->fill(task, options, [&](Stage, double) {
        if (stop.stop_requested()) throw std::runtime_error("dropped");
      });
      return [this, fill, views = render_views(task, &fill, size), summary = summary_of(fill.report, task)] {
        fill_ = fill;
        preview_.show(views);
        preview_.say(summary);
        g_log(text_domain, G_LOG_LEVEL_DEBUG, "The preview is ready.");
        if (is_accepted_) gtk_dialog_response(GTK_DIALOG(window_), GTK_RESPONSE_OK);
      };
    });
  }

  // In the background. A fill that no longer holds is not left standing.
  void show_original(const Task& task, cv::Size size, const std::stop_token& stop) {
    const Views views = render_views(task, nullptr, size);
    with_gimp([&] {
      if (!stop.stop_requested()) preview_.show(views);
    });
  }

  GimpProcedureConfig* config_;
  Workbench* workbench_;
  Options options_;
  bool proposes_;
  bool is_accepted_ = false;
  GtkWidget* window_;
  Preview preview_;
  Chooser chooser_;
  std::optional<Fill> fill_;  // For the present layers and options.
  gulong on_change_ = 0;
  guint timer_ = 0;
  Background background_;
};

}  // namespace

std::optional<Accepted> run_dialog(GimpProcedure* procedure, GimpProcedureConfig* config, Workbench& workbench,
                                   Layers layers) {
  gimp_ui_init("refpaint");
  return Dialog(procedure, config, workbench, layers).run();
}

}  // namespace refpaint
