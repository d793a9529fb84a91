#include "support/csv/table.hpp"

#include <zlib.h>

#include "harness/scratch.hpp"
#include "harness/tables.hpp"
#include "support/io/limits.hpp"

using namespace testing;
using namespace io;

namespace {

// Names, then every cell's meaning.
std::string meaning(const Table& table) {
  std::string text;
  for (const std::string& name : table.form.names) text += name_key(name) + '|';
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t c = 0; c < table.columns.size(); ++c) text += table.key(row, c) + '|';
  }
  return text;
}

std::string utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {char(little ? unit : unit >> 8), char(little ? unit >> 8 : unit)};
  }
  return bytes;
}

Table from_file(std::string_view bytes) {
  const Scratch scratch;
  std::vector<std::string> skipped;
  return read_table(scratch.file("t.csv", bytes), {}, skipped);
}

}  // namespace

TEST_CASE("an ordinary file reads the same as a clean one") {
  const std::string clean = "name|age|pay|zoé|30|1234.5|bob|41|0.25|cy|52|7|";
  const std::u16string wide =
      u"name\tage\tpay\r\nZoé\t30\t1234.5\r\nBob\t41\t0.25\r\nCy\t52\t7\r\n";
  for (const std::string& text : std::vector<std::string>{
           "name,age,pay\nZoé,30,1234.5\nBob,41,0.25\nCy,52,7\n",
           "\xEF\xBB\xBFName , AGE,pay\r\n ZOÉ ,30.0,1.2345e3\r\nbob,+41,.25\r\nCy,52,7",
           "name,age,pay\nZOE\u0301,30,1234.5\nBob,41,0.25\nCy,52,7\n",
           "name;age;pay\rZoé;30;1.234,5\rBob;41;0,25\rCy;52;7\r",
           "name   age pay \nZoé 30\t1234,5 \n  Bob 41 0,25 \nCy 52 7 \n",
           "\"name\",\"age\",\"pay\"\n\"Zoé\",\"30\",\"$1,234.50\"\n\"Bob\", \"41\" "
           ",\"0.25\"\nCy,52,7\n",
           "Staff list\n\nExported,2024\nname,age,pay\nZoé,30,1234.5\n\n,,\nBob,41,0.25\n  "
           "\nCy,52,7\n,,\n",
           "Staff "
           "list,,\n,X1,X2\nname,age,pay\nZoé,30,1234.5\nBob,41,0.25\nCy,52,7\nTotal,123,1241.75\n",
           "sep=|\nname|age|pay|\n|years|EUR|\nZoé|30|1\u00A0234,5|\nBob|41|0,25|\nCy|52|7|\n",
           "```csv\nname,age,pay\nZoé,30,1234.5\nname,age,pay\nBob,41,0.25\nCy,52,7\n```\n",
           "\xFF\xFE" + utf16(wide, true), "\xFE\xFF" + utf16(wide, false)}) {
    INFO(text);
    CHECK(meaning(from_file(text)) == clean);
  }
}

TEST_CASE("every character in lower case matches itself") {
  Converter to_utf8("UTF-16BE", utf8);
  std::size_t changed = 0;
  const auto check = [&](const std::u16string& character) {
    std::string bytes = utf16(u"A" + character, false);
    const std::string lower = lowercase(to_utf8.convert(bytes));
    changed += lowercase(lower) != lower;
  };
  for (char16_t unit = 1; unit != 0; ++unit) check({unit});
  // Mathematical and squared letters lie past the first plane.
  for (const char16_t high : {0xD835, 0xD83C}) {
    for (char16_t low = 0xDC00; low <= 0xDFFF; ++low) check({high, low});
  }
  CHECK(changed == 0);
  CHECK(lowercase("Acme™ №1") == "acmetm no1");
}

TEST_CASE("gzip is read, and refused when cut off") {
  const Scratch scratch;
  std::string text = "a,b\n";
  for (int i = 0; i < 50'000; ++i) text += std::to_string(i) + ",x\n";
  gzFile file = gzopen((scratch.folder / "t.gz").c_str(), "wb");
  gzwrite(file, text.data(), text.size());
  gzclose(file);
  std::ifstream packed(scratch.folder / "t.gz", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(packed), {});
  CHECK(from_file(bytes).key(49'999, 0) == "49999");
  CHECK(refuses([&] { from_file(bytes.substr(0, bytes.size() / 2)); }, {"t.csv", "cut off"}));
  // The last eight bytes are a checksum and a length, so every row can still be unpacked.
  CHECK(refuses([&] { from_file(bytes.substr(0, bytes.size() - 8)); }, {"t.csv", "cut off"}));
  std::string damaged = bytes;
  damaged[bytes.size() - 8] ^= 1;
  CHECK(refuses([&] { from_file(damaged); }, {"t.csv", "damaged"}));
}

TEST_CASE("a header is told from a first row") {
  CHECK_FALSE(table_of("a,1\nb,2\n").form.has_header);
  CHECK_FALSE(table_of("|1x3 title\n25, Private, ?\n38, Local, 7\n").form.has_header);
  CHECK(table_of("|1x3 title\n25, Private, ?\n38, Local, 7\n").rows() == 2);
  CHECK(table_of("colour,size\nred,big\nred,small\n").form.has_header);
  CHECK_FALSE(table_of("red,big\nblue,big\nred,small\n").form.has_header);
  CHECK(table_of("town,2019,2020\nx,1,2\ny,3,4\n", {.names = {"town"}}).form.has_header);
  CHECK(table_of("1,2\n3,4\n", {.header = Header::present}).rows() == 1);
}

TEST_CASE("a doubtful number is settled by its neighbours, or refused") {
  CHECK(table_of("a;b\n1,234;x\n0,5;y\n").number(0, 0) == 1.234);
  CHECK(table_of("a;b\n1.234;0,5\n7;1\n").number(0, 0) == 1234);
  CHECK(table_of("a,b\n1.234,x\n7,y\n").number(0, 0) == 1.234);
  CHECK(refuses([] { table_of("a;b\n1,234;x\n7;y\n").number(0, 0); },
                {"line 2", "'a'", "1,234", "--decimal"}));
  CHECK(table_of("a;b\n1,234;x\n7;y\n", {.decimal = Decimal::point}).number(0, 0) == 1234);
  for (const char* word : {"1.2.3", "12,34,56.7", "inf", "-inf", "1e999", "0x10", "1 2", "-", "$",
                           "--1", "(-1)", "5(2)", "(1) 2"}) {
    INFO(word);
    CHECK_FALSE(read_number(word).any());
  }
  CHECK(read_number("－１．５").point == -1.5);
  CHECK(read_number("$-").point == 0);
  for (const char* debt : {"(1,234.5)", "($1,234.50)", "$ (1234.5)", "1234.5-"})
    CHECK(read_number(debt).point == -1234.5);
}

TEST_CASE("a broken table gets an error that names the place") {
  CHECK(refuses([] { table_of("a,b,c\n1,2,3\n4,5\n6,7,8\n"); }, {"line 3", "2 cells"}));
  CHECK(refuses([] { table_of("1,2,3\n4,5,6\n7,8,9,10\n"); }, {"line 3", "4 cells"}));
  CHECK(refuses([] { table_of("a,b\n1,2\n3,\"open\n5,6\n"); }, {"line 3", "quote"}));
  CHECK(refuses([] { table_of("a,b\n1,2\n3,\"open\n5,\"x\"\n"); }, {"line 3", "quote"}));
  CHECK(refuses([] { from_file(""); }, {"empty"}));
  CHECK(refuses([] { from_file("a,b\n"); }, {"no rows"}));
  CHECK(refuses([] { from_file("PK\x03\x04 and so on"); }, {"spreadsheet"}));
  CHECK(refuses([] { from_file("<!DOCTYPE html><html>"); }, {"web page"}));
  CHECK(refuses([] { from_file(utf16(u"a,b\n1,2\n", true)); }, {"--encoding utf-16le"}));
  CHECK(refuses([] { from_file("a,b\n1,\xF7\x80\x80\x80\n"); }, {"not UTF-8"}));
  CHECK(refuses([] { from_file("a,b\n1,\xC3"); }, {"line 2", "--encoding windows-1252"}));
  CHECK(refuses([] { from_file(std::string("abcde\0f", 7)); }, {"not text"}));
}

TEST_CASE("a table past a limit is refused") {
  CHECK(refuses([] { table_of("a,b\n1," + std::string(limits::cell_bytes + 1, 'x')); },
                {"line 2", "limit"}));
  CHECK(refuses([] { table_of(std::string(limits::columns, ',') + "x\n"); }, {"limit", "columns"}));
}

TEST_CASE("a cell reads the same wherever the text is broken into pieces") {
  const std::string text = "plain text,\"say \"\"x\"\"\r\nagain\", é \r\nnext";
  for (std::size_t piece = 1; piece < text.size(); ++piece) {
    std::size_t at = 0;
    const auto source = [&] {
      return text.substr(std::min(std::exchange(at, at + piece), text.size()), piece);
    };
    CsvParser parser(source, ',', "t");
    Record record;
    REQUIRE(parser.next(record));
    CHECK(record.cells == std::vector<std::string>{"plain text", "say \"x\"\r\nagain", "é"});
    REQUIRE(parser.next(record));
    CHECK(record.line == 3);
  }
}

TEST_CASE("whatever is written as a cell reads back, and is never a formula") {
  Rng rng{1};
  for (int trial = 0; trial < 300; ++trial) {
    std::string cell = "x";
    for (const std::size_t i : rng.sample(rng.below(8), 7)) cell += ",;\"\n\r a"[i];
    cell += 'x';
    CsvParser parser(text_in_memory(csv_cell(cell) + ",next\n"), ',', "t");
    Record record;
    REQUIRE(parser.next(record));
    CHECK(record.cells == std::vector<std::string>{cell, "next"});
  }
  CHECK(csv_cell("=SUM(A1)") == "'=SUM(A1)");
  CHECK(csv_cell("-1+cmd") == "'-1+cmd");
  CHECK(csv_cell("-1.5") == "-1.5");
}
