#include "tools/tables/release_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "support/io/limits.hpp"

namespace tables {
namespace {

using std::size_t;

// A model that stores no disclosure still has the places of its roles, with the label's first.
std::vector<SensitiveColumn> sensitive_columns(const TableModel& model) {
  if (model.disclosure) return model.disclosure->sensitive;
  std::vector<SensitiveColumn> columns;
  for (const Feature& feature : model.encoder.features) {
    if (feature.sensitive) columns.push_back({feature.name, feature.position, feature.matches});
  }
  if (!columns.empty()) return columns;
  const Indices& roles = model.encoder.role_columns;
  const size_t first = roles.size() > 1 ? 1 : 0;
  for (size_t i = first; i < roles.size(); ++i) columns.push_back({"", roles[i]});
  return columns;
}

Indices places_of(const SensitiveColumn& wanted, const Encoder& encoder, const Table& table) {
  if (wanted.name.empty() || !encoder.has_header || !table.form.has_header) {
    const std::optional<size_t> place = encoder.place_of(wanted.position, table);
    return place ? Indices{*place} : Indices{};
  }
  Indices places = autodiff::range(0, table.columns.size());
  std::erase_if(places, [&](size_t c) {
    return io::name_key(table.form.names[c]) != io::name_key(wanted.name);
  });
  return places;
}

// Fewer rows, or rows of one group, could not show that anything tells the group.
bool can_judge(std::vector<int> groups) {
  constexpr size_t least_rows = 40;
  std::erase(groups, GroupColumn::missing);
  return groups.size() >= least_rows && std::ranges::min(groups) < std::ranges::max(groups);
}

// As the sensitive column does under another name, and an identifier does not.
bool sorts_into_groups(const std::vector<std::string>& cells) {
  const std::unordered_set<std::string_view> values(cells.begin(), cells.end());
  return values.size() > 1 && values.size() <= std::min(io::limits::groups, cells.size() / 2);
}

}  // namespace

void check_model_hides(cli::Doubts& doubts, const TableModel& model) {
  if (model.censor.noise == 0) {
    doubts.raise("the " + model.recipe + " recipe adds no noise, so it does not hide the group",
                 "fit again with the default recipe, strong");
  } else if (model.disclosure && model.disclosure->audit.leaks) {
    doubts.raise(
        fmt::format("the group is not hidden: this model's audit read it at an AUC of {:.2f}",
                    model.disclosure->audit.auc),
        "fit again with --criterion parity and no --max-discrimination, and if that leaks "
        "too, with --recipe certified");
  }
}

void warn_of_weak_audit(cli::Doubts& doubts, const TableModel& model) {
  if (!model.disclosure) {
    doubts.warn("this model does not store its audit; fit again to have transform check it");
  } else if (!model.disclosure->audit.leaks && !model.disclosure->audit.enough_rows) {
    doubts.warn("this model's audit had too few rows to rule out a leak");
  }
}

ReleaseCheck::ReleaseCheck(cli::Doubts& doubts, const TableModel& model, const Table& table,
                           const Indices& kept, bool shuffled)
    : doubts_(doubts), model_(model), order_settled_(shuffled) {
  for (const SensitiveColumn& sensitive : sensitive_columns(model)) {
    const Indices places = places_of(sensitive, model.encoder, table);
    all_found_ &= !places.empty();
    for (const size_t column : places) groups_.push_back({column, sensitive.matches});
  }
  for (const size_t column : kept) {
    const std::string& name = table.form.names[column];
    if (std::ranges::count(groups_, column, &InputGroups::column) == 0) {
      kept_.push_back({column, name});
      continue;
    }
    doubts.raise(fmt::format("--keep names the sensitive column, {}", io::quoted(name)),
                 "leave that --keep out");
  }
}

void ReleaseCheck::add(const Table& block) {
  rows_ += block.rows();
  for (KeptColumn& kept : kept_) {
    for (size_t row = 0; row < block.rows(); ++row) {
      kept.cells.emplace_back(block.columns[kept.column][row]);
    }
  }
  for (InputGroups& groups : groups_) {
    if (!groups.matches.empty()) {
      const BinaryColumn sides = match_cells(block, {"", "", "", groups.matches}, groups.column);
      std::ranges::copy(sides.of_row, std::back_inserter(groups.of_row));
      continue;
    }
    for (size_t row = 0; row < block.rows(); ++row) {
      const std::string value = block.category(row, groups.column);
      if (!value.empty() && groups.numbers.size() < io::limits::groups) {
        groups.numbers.try_emplace(value, groups.numbers.size());
      }
      const auto known = groups.numbers.find(value);
      groups.of_row.push_back(known == groups.numbers.end() ? GroupColumn::missing : known->second);
    }
  }
}

void ReleaseCheck::judge() {
  bool input_suffices = all_found_;
  for (const InputGroups& groups : groups_) {
    input_suffices &= can_judge(groups.of_row);
    if (const std::optional<double> auc = order_auc(groups.of_row)) {
      doubt_order(fmt::format("at an AUC of {:.2f}", *auc));
    }
    for (KeptColumn& kept : kept_) {
      if (const std::optional<double> auc = column_auc(kept.cells, groups.of_row)) {
        doubt_kept(kept, fmt::format("at an AUC of {:.2f}", *auc));
      }
    }
  }
  if (!input_suffices) judge_by_fit();

  const auto forget_judged = [&](auto& rows) {
    rows.erase(rows.begin(), rows.begin() + judged_rows_);
  };
  for (InputGroups& groups : groups_) forget_judged(groups.of_row);
  for (KeptColumn& kept : kept_) forget_judged(kept.cells);
  rows_ -= judged_rows_;
  judged_rows_ = rows_;
}

void ReleaseCheck::judge_by_fit() {
  if (!model_.disclosure) return;
  if (model_.disclosure->order_tells && rows_ > 1) doubt_order("in the table that was fitted");
  for (KeptColumn& kept : kept_) {
    const auto is_among = [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, io::name_key(kept.name), io::name_key) > 0;
    };
    if (is_among(model_.disclosure->telling_columns))
      doubt_kept(kept, "in the table that was fitted");
    if (is_among(model_.disclosure->judged_columns) || !sorts_into_groups(kept.cells)) continue;
    if (std::exchange(kept.doubted, true)) continue;
    doubts_.raise(
        fmt::format("the kept column {} may tell the group, and the fit never saw it",
                    io::quoted(kept.name)),
        "leave that --keep out, or add the sensitive column to the input so that it is judged");
  }
}

void ReleaseCheck::doubt_order(const std::string& evidence) {
  if (std::exchange(order_settled_, true)) return;
  doubts_.raise("the order of the rows tells the group, " + evidence, "pass --shuffle");
}

void ReleaseCheck::doubt_kept(KeptColumn& kept, const std::string& evidence) {
  if (std::exchange(kept.doubted, true)) return;
  doubts_.raise(
      fmt::format("the kept column {} tells the group, {}", io::quoted(kept.name), evidence),
      "leave that --keep out, or give each row a random identifier of its own");
}

}  // namespace tables
