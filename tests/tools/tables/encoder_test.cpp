#include "harness/tables.hpp"
#include "support/encoding/dataset.hpp"
#include "support/io/errors.hpp"
#include "tools/tables/columns.hpp"
#include "tools/tables/splitting.hpp"

using namespace testing;
using namespace io;
using namespace tables;

TEST_CASE("scaling comes from the training rows alone, and a gap gets the mean and a flag") {
  const Encoder encoder = encoder_for(table_of("pay\n1000000\n3000000\nNA\n999\n"), {0, 1, 2});
  CHECK(gap(encoded(encoder, "pay\n4000000\n?\n1e99\n"), tensor({3, 2}, {2, 0, 0, 1, 100, 0})) ==
        0);
  CHECK(refuses([&] { encoded(encoder, "pay\n1\nlots\n2\n3\n"); }, {"line 3", "'pay'", "'lots'"}));
}

TEST_CASE("categories come from the training rows alone; None is one, and so is a gap") {
  const Table table = table_of("c,n\nNone,1\nb,1\n?,1\nlate,1\n");
  const Encoder encoder = encoder_for(table, {0, 1, 2});
  CHECK(encoder.features.at(0).categories == std::vector<std::string>{"", "b", "none"});
  EncodingIssues issues;
  CHECK(gap(encoder.encode(table, {0, 2, 3}, issues),
            tensor({3, 3}, {0, 0, 1, 1, 0, 0, 0, 0, 0})) == 0);
  CHECK(issues.unseen["c"] == 1);
  CHECK(issues.missing["c"] == 1);
}

TEST_CASE("columns are found by name or by place") {
  const Encoder encoder = encoder_for(table_of("Net Pay,c,c\n1,a,x\n3,b,y\n5,a,z\n"), {0, 1, 2});
  const Tensor x = encoded(encoder, "Net Pay,c,c\n3,b,z\n");
  CHECK(gap(encoded(encoder, "c,extra,net_pay,c\nB,9,3,z\n"), x) == 0);
  CHECK(gap(encoded(encoder, "3,b,z\n"), x) == 0);
  CHECK(refuses([&] { encoded(encoder, "c,c,other\na,x,1\n"); }, {"no column 'Net Pay'"}));
  CHECK(refuses([&] { encoded(encoder, "3,b\n"); }, {"2 columns"}));
}

TEST_CASE("the order of a table's columns does not change X") {
  const std::string one = "a,b,c\n1,x,7\n2,y,5\n4,z,5\n", other = "c,b,a\n7,x,1\n5,y,2\n5,z,4\n";
  CHECK(gap(encoded(encoder_for(table_of(one), {0, 1, 2}), one),
            encoded(encoder_for(table_of(other), {0, 1, 2}), other)) == 0);
}

TEST_CASE("identifiers, free text and empty columns are left out, each with its reason") {
  std::string text = "row,note,blank,same,weight,code,gain\n";
  for (int i = 0; i < 400; ++i) {
    text += fmt::format("{},note {},,1,{} kg,{},{}\n", i, i, i % 37, i % 3, i % 4 == 0 ? i : 0);
  }
  const Table table = table_of(text);
  std::vector<std::string> warnings;
  const std::vector<UsableColumn> usable = usable_columns(table, {.categorical = {5}}, warnings);
  const std::array causes{"'row': it looks like an identifier",
                          "'note': its values, such as 'note 0', are text that hardly repeats",
                          "'blank': it is empty", "'same': it has the same value in every row"};
  REQUIRE(warnings.size() == causes.size());
  for (std::size_t i = 0; i < causes.size(); ++i)
    CHECK(warnings[i].starts_with(std::string("left out column ") + causes.at(i)));
  REQUIRE(usable.size() == 3);
  CHECK(usable[0].unit == " kg");
  CHECK_FALSE(usable[1].numeric);
  CHECK(encoder_for(table, autodiff::range(0, 400), true).bin_count() ==
        3);  // 99 gains, 30 to a bin.
  CHECK(refuses([&] { encoder_for(table_of(text + "400,x,,1,2 kg,1,about 9\n"), {0}); },
                {"line 402", "'about 9'"}));
}

TEST_CASE("an amount PAID is no identifier") {
  std::string text = "PAID,userID\n";
  for (int i = 0; i < 50; ++i) text += fmt::format("{0},{0}\n", 100 * (i % 40));
  CHECK(encoder_for(table_of(text), {0, 1}).names() == std::vector<std::string>{"PAID"});
}

TEST_CASE("dates are left out however they are spelled") {
  for (const char* date :
       {"2024-03-1{}", "1{}/3/2024", "1{}.03.2024", "1{} Mar 2024", "2024-03-1{}T10:00"}) {
    const std::string text = fmt::format("when,n\n{},1\n{},2\n", fmt::format(fmt::runtime(date), 1),
                                         fmt::format(fmt::runtime(date), 2));
    CHECK(encoder_for(table_of(text), {0, 1}).names() == std::vector<std::string>{"n"});
  }
}

TEST_CASE("a stratified split gives every part its share of a small group") {
  GroupColumn s;
  for (int i = 0; i < 1020; ++i)
    s.of_row.push_back(i < 20 ? 1 : i < 1000 ? 0 : GroupColumn::missing);
  const SplitRows rows = stratified_split({}, s, Rng{1});
  for (const auto& [part, size] : {std::pair(&rows.train, 700), std::pair(&rows.validation, 150),
                                   std::pair(&rows.test, 150)}) {
    CHECK(std::ssize(*part) == size);
    CHECK(std::ranges::count_if(*part, [](std::size_t row) { return row < 20; }) == size / 50);
  }
}
