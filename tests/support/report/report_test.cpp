#include "support/report/report.hpp"

#include "harness/testing.hpp"
#include "support/report/markup.hpp"

using namespace report;

static bool holds(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("a user's text stays text in every rendering") {
  const std::string nasty = "<script>'\"&\x1B";
  Report r;
  r.about = {{"program", "p"}, {"command", nasty}};
  r.sections["data"] = {{"name", nasty}};
  r.sections["results"].push_back({{"name", nasty}, {"accuracy", NAN}});
  r.notes = r.warnings = {nasty};
  r.add_plots("f.svg", nasty, {{nasty, nasty, nasty, {{nasty, Mark::line, {}, {0, 1}, {0, 1}}}}});
  CHECK_FALSE(holds(to_html(r), "<script"));
  CHECK(holds(to_html(r), "&lt;script&gt;&#39;&quot;&amp;"));
  CHECK(Json::parse(to_json(r))["results"][0] == Json{{"name", nasty}, {"accuracy", nullptr}});
}

TEST_CASE("generated data is announced on the first line and on each figure") {
  Report r;
  r.describe_data("generated", true, 10);
  r.add_plots("f.svg", "", {{"", "", ""}});
  CHECK(holds(to_text(r).substr(0, to_text(r).find('\n')), "generated data"));
  CHECK(holds(r.figures[0].bytes, "Generated data"));
}

TEST_CASE("a table's numbers line up on the right") {
  Report r;
  r.sections["results"] = {{{"name", "é"}, {"mse", 0.00012}, {"n", 5}},
                           {{"name", "longer"}, {"n", 100}}};
  r.scientific.emplace("results", "mse");
  CHECK(holds(to_text(r),
              "  name         mse    n\n  é       1.20e-04    5\n  longer         -  100\n"));
}

TEST_CASE("a plot of awkward values has no NaN or infinity in it") {
  for (const std::vector<double>& y : std::vector<std::vector<double>>{
           {0, 0}, {NAN, 1}, {NAN, NAN}, {-1e30, HUGE_VAL}, {1e-12, 2e-12}}) {
    for (const bool log : {false, true}) {
      const std::string svg =
          to_svg({{"", "", "", {{"", Mark::line, {}, {1, 2}, y, y, y}}, log, log}}, 1, "");
      CHECK_FALSE(holds(svg, "nan"));
      CHECK_FALSE(holds(svg, "inf"));
    }
  }
}

TEST_CASE("an axis of counts has no fractions, and one of names has no numbers") {
  Plot plot{"", "", "", {{"", Mark::dots, {}, {1}, {500}}}};
  CHECK(holds(to_svg({plot}, 1, ""), "'middle'>1<"));
  CHECK_FALSE(holds(to_svg({plot}, 1, ""), "'middle'>0."));
  plot.x_names = {"<f>", "Native éééééééééééééééééé"};
  const std::string svg = to_svg({plot}, 1, "");
  CHECK(holds(svg, ">&lt;f&gt;<"));
  CHECK(holds(svg, ">Native <"));
  CHECK(holds(svg, ">éééééééééééé…<"));
  CHECK_FALSE(holds(svg, "'middle'>1<"));
}

TEST_CASE("base 64 pads as the standard says") {
  CHECK(png_address("foob").ends_with(",Zm9vYg=="));
  CHECK(png_address("fooba").ends_with(",Zm9vYmE="));
  CHECK(png_address("foobar").ends_with(",Zm9vYmFy"));
}
