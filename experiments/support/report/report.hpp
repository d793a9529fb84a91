// What a program found, kept once and rendered as text, JSON and HTML.
#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <set>

#include "support/report/plot.hpp"

namespace report {

using Json = nlohmann::ordered_json;

struct Figure {
  std::string file;  // Ends in .svg or .png.
  std::string caption, bytes;
  std::vector<std::string> panels{};  // An SVG again in pieces, which stack on a narrow page.
};

// One of the lines that open a fit's report: Usable, Fair or Safe to publish.
struct Headline {
  std::string question;
  std::optional<bool> answer;  // Empty if it was not measured.
  std::string reason;          // One number about the saved model, and the next step.
};

// An experiment on one screen. The terminal shows nothing else, and the page opens with it.
struct Summary {
  std::string what;                    // What was run.
  Json table = Json::array();          // Its rows, as in a section.
  std::vector<std::string> meaning{};  // A few sentences.
};

struct Report {
  // Starts the "data" section. `more` holds any further facts.
  void describe_data(const std::string& name, bool stand_in, std::size_t rows,
                     const Json& more = Json::object());
  std::string stamp() const { return generated ? "Generated data" : ""; }
  void add_plots(const std::string& file, const std::string& caption,
                 const std::vector<Plot>& panels, std::size_t columns = 1);

  Json about = Json::object();  // program, version, command, seed, seconds, hashes
  std::string data_name;
  bool generated = false;  // Whether the data are a stand-in.
  std::optional<Summary> summary;
  std::vector<Headline> headlines;
  // In order. An object is shown as a list of facts, and an array of objects as a table.
  Json sections = Json::object();
  // The sections and columns whose numbers are too small for four decimal places.
  std::set<std::pair<std::string, std::string>> scientific;
  Json details = Json::object();  // For report.json only.
  std::vector<std::string> notes, warnings;
  std::vector<std::string> forced;  // The doubts that --force overrode.
  std::vector<Figure> figures;
  std::vector<std::pair<std::string, std::string>> terms;  // Explained at the foot of the page.
};

std::string to_text(const Report& report);
std::string to_json(const Report& report);
std::string to_html(const Report& report);

// A section as cells of text, for the terminal and the page alike.
struct Grid {
  std::vector<std::vector<std::string>> rows;  // The first holds the headings.
  std::vector<bool> numeric;
};
// `section` is an array of objects, or one object as a single row.
Grid grid_of(const Report& report, const std::string& name, const Json& section);
std::string heading(std::string key);
std::string answer_of(const Headline& headline);  // "yes", "no" or "not measured"
std::string title_line(const Report& report);

}  // namespace report
