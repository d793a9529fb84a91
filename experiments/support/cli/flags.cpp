#include "support/cli/flags.hpp"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include <map>

#include "support/cli/terminal.hpp"
#include "support/io/errors.hpp"
#include "support/io/text.hpp"
#include "version.hpp"

namespace cli {
namespace {

// CLI11 alone would let NaN through a range check, and wrap −1 round to a huge count.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Range<Number> range,
                        const std::string& help) {
  const auto assign = [&target, name, range](const std::string& text) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || !(value >= range.least && value <= range.most)) {
      io::fail<io::UsageError>("{} must be a {}number from {} to {}, not {}", name,
                               std::is_integral_v<Number> ? "whole " : "", range.least, range.most,
                               io::quoted(text));
    }
    target = value;
  };
  return app.add_option_function<std::string>(name, assign, help)
      ->type_name(std::is_integral_v<Number> ? "N" : "X");
}

// CLI11 reads "[17,28]" as a list and "{}" as an empty one. A mark on the end of such an argument
// keeps it whole, and is taken off before the value is stored.
constexpr char guard = '\x1F';

std::string guarded(std::string argument) {
  if (argument.ends_with(']') || argument.ends_with('}') || argument.ends_with(guard))
    argument += guard;
  return argument;
}

std::string unguarded(std::string value) {
  if (value.ends_with(guard)) value.pop_back();
  return value;
}

CLI::Option* described(CLI::Option* option, const std::string& name, const std::string& kind) {
  const bool positional = !name.starts_with('-');
  const auto not_empty = [](const std::string& text) -> std::string {
    return text.empty() ? "the value is empty" : "";
  };
  option->transform(unguarded);
  return option->type_name(positional ? "" : kind)->required(positional)->check(not_empty);
}

}  // namespace

Flags::Flags(Text name, Text description, Text footer)
    : app_(std::make_unique<CLI::App>(description, name)), footer_(footer) {
  app_->get_formatter()->column_width(32);
  app_->set_version_flag("--version", name.substr(0, name.find(' ')) + " " BLINDFOLD_VERSION);
}

Flags::~Flags() = default;

void Flags::count(Text name, std::size_t& value, Range<std::size_t> range, Text help) {
  add_number(*app_, name, value, range, help)->default_str(std::to_string(value));
}

void Flags::count(Text name, std::optional<std::size_t>& value, Range<std::size_t> range,
                  Text help) {
  add_number(*app_, name, value, range, help);
}

void Flags::number(Text name, double& value, Range<double> range, Text help) {
  add_number(*app_, name, value, range, help)->default_str(fmt::format("{}", value));
}

void Flags::number(Text name, std::optional<double>& value, Range<double> range, Text help) {
  add_number(*app_, name, value, range, help);
}

void Flags::text(Text name, std::string& value, Text kind, Text help) {
  described(app_->add_option(name, value, help), name, kind)->default_str(value);
}

void Flags::texts(Text name, std::vector<std::string>& values, Text kind, Text help) {
  CLI::Option* option = described(app_->add_option(name, values, help), name, kind);
  // One value to a flag, so that a file may follow it.
  if (name.starts_with('-')) option->allow_extra_args(false);
}

void Flags::choice(Text name, std::string& value, const std::vector<std::string>& choices,
                   Text help) {
  app_->add_option(name, value, help)
      ->type_name(fmt::format("{}", fmt::join(choices, "|")))
      ->check(CLI::IsMember(choices).description(""))
      ->default_str(value);
}

void Flags::toggle(Text name, bool& value, Text help) { app_->add_flag(name, value, help); }

void Flags::require(Text name) { app_->get_option(name)->required(); }

void Flags::default_from(Text name, Text variable) { app_->get_option(name)->envname(variable); }

void Flags::subcommand(Text name, Text help) {
  app_->add_subcommand(name, help)->preparse_callback([this, name](std::size_t) {
    io::fail<io::UsageError>("the command must come first, as in '{} {} …'", app_->get_name(),
                             name);
  });
}

void Flags::parse(std::vector<std::string> arguments) {
  std::ranges::transform(arguments, arguments.begin(), guarded);
  std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
  try {
    app_->parse(arguments);
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + '\n');
    throw Answered();
  } catch (const CLI::CallForHelp&) {
    print(app_->help() + footer_ + '\n');  // Newer CLI11 would break the example's line in two.
    throw Answered();
  } catch (const CLI::ParseError& error) {
    io::fail<io::UsageError>("{}; see '{} --help'", error.what(), app_->get_name());
  }
}

void Flags::keep_secret(Text name) { secret_ = name; }

std::vector<std::string> Flags::public_arguments() const {
  std::vector<std::string> words;
  std::map<const CLI::Option*, std::size_t> values_used;
  for (const CLI::Option* option : app_->parse_order()) {
    if (option->get_name() == secret_) continue;
    if (option->nonpositional()) words.push_back(option->get_name());
    const std::string& value = option->results().at(values_used[option]++);
    if (option->get_expected_min() > 0) words.push_back(unguarded(value));
  }
  return words;
}

void Flags::make_optional(Text name) { app_->get_option(name)->required(false); }

std::vector<std::string> Flags::declared() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->get_options()) names.push_back(option->get_name());
  return names;
}

void Flags::demand(const std::vector<std::string>& names, Text when) const {
  for (const std::string& name : names) {
    if (given(name)) continue;
    io::fail<io::UsageError>("{} is required {}; see '{} --help'", name, when, app_->get_name());
  }
}

bool Flags::given(Text name) const { return app_->count(name) > 0; }

std::vector<std::string> Flags::in_order() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->parse_order()) names.push_back(option->get_name());
  return names;
}

void Flags::refuse(const std::vector<std::string>& names, Text when) const {
  for (const std::string& name : names) {
    if (given(name)) io::fail<io::UsageError>("{} has no meaning {}; leave it out", name, when);
  }
}

}  // namespace cli
