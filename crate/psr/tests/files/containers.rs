//! Workbooks, archives, and the kinds of file that are refused by name.

use crate::{assert_breaks, assert_mentions, fixture, seeded};
use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};
use psr::formats::text::{TextError, decode, decode_as};
use psr::numeric::Rng;
use std::io::Write;

const TABLE: &str = "action,observation\ngo,a\n";

/// A file in a zip archive, with headers that a test may falsify.
#[derive(Clone)]
struct Entry {
    name: String,
    packed: Vec<u8>,
    flags: u16,
    method: u16,
    checksum: u32,
    size: u32,
}

fn entry(name: &str, content: impl AsRef<[u8]>) -> Entry {
    let (mut encoder, mut crc) = (DeflateEncoder::new(Vec::new(), Compression::fast()), Crc::new());
    encoder.write_all(content.as_ref()).unwrap();
    crc.update(content.as_ref());
    let packed = encoder.finish().unwrap();
    Entry { name: name.into(), packed, flags: 0, method: 8, checksum: crc.sum(), size: crc.amount() }
}

fn zip(entries: &[Entry]) -> Vec<u8> {
    let short = |value: usize| (value as u16).to_le_bytes();
    let long = |value: usize| (value as u32).to_le_bytes();
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for Entry { name, packed, flags, method, checksum, size } in entries {
        let how = [[20, 0], flags.to_le_bytes(), method.to_le_bytes(), [0; 2], [0; 2]].concat();
        let sizes = [checksum.to_le_bytes(), long(packed.len()), size.to_le_bytes()].concat();
        let header = [&how[..], &sizes, &short(name.len()), &[0; 2]].concat();
        let name = name.as_bytes();
        directory.extend([&b"PK\x01\x02\x14\0"[..], &header, &[0; 10], &long(body.len()), name].concat());
        body.extend([&b"PK\x03\x04"[..], &header, name, packed].concat());
    }
    let count = short(entries.len());
    let end =
        [&b"PK\x05\x06\0\0\0\0"[..], &count, &count, &long(directory.len()), &long(body.len()), &[0; 2]];
    [body, directory, end.concat()].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

type Files = Vec<(String, String)>;

fn zipped(files: &Files) -> Vec<u8> {
    zip(&files.iter().map(|(name, text)| entry(name, text)).collect::<Vec<_>>())
}

/// Each sheet is its attributes and its XML. Styles 1 to 5 show a date, both, a time, a duration and a number.
fn xlsx_files(settings: &str, strings: &str, sheets: &[(&str, &str)]) -> Files {
    let link = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='relationships/{kind}' Target='{target}'/>")
    };
    let mut links = link("t", "sharedStrings", "strings.xml") + &link("f", "styles", "/xl/styles.xml");
    let (mut files, mut list) = (Files::new(), String::new());
    for (place, (attributes, xml)) in sheets.iter().enumerate() {
        links += &link(&place.to_string(), "worksheet", &format!("{place}.xml"));
        list += &format!("<sheet {attributes} r:id='{place}'/>");
        files.push((format!("xl/{place}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\ h:mm AM/PM"/>
        <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;\h"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf><alignment/></xf><xf numFmtId="14"/>
        <xf numFmtId="164"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="165"/></cellXfs></styleSheet>"#;
    let others = [
        (
            "_rels/.rels",
            format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/book.xml")),
        ),
        ("xl/_rels/book.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/book.xml", format!("<workbook>{settings}<sheets>{list}</sheets></workbook>")),
        ("xl/strings.xml", format!("<sst uniqueCount='4000000000'>{strings}</sst>")),
        ("xl/styles.xml", styles.into()),
    ];
    files.extend(others.map(|(name, text)| (name.into(), text)));
    files
}

fn xlsx(strings: &str, sheet: &str) -> Vec<u8> {
    zipped(&xlsx_files("", strings, &[("name='Sheet1'", sheet)]))
}

fn ods_files(tables: &str) -> Files {
    let styles = "<automatic-styles><style name='unseen'><table-properties display='false'/></style></automatic-styles>";
    let content = format!("<document>{styles}<body><spreadsheet>{tables}</spreadsheet></body></document>");
    vec![("META-INF/manifest.xml".into(), "<manifest/>".into()), ("content.xml".into(), content)]
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&ods_files(&format!("<table name='Sheet1'>{rows}</table>")))
}

fn fixture_table(name: &str) -> String {
    decode(std::fs::read(fixture(name)).unwrap()).unwrap()
}

fn decode_part(bytes: Vec<u8>, part: Option<&str>) -> Result<String, psr::formats::FormatError> {
    decode_as(bytes, &psr::Reading { sheet: part.map(String::from), ..psr::Reading::default() })
}

fn several(parts: &'static str, names: &[&str]) -> TextError {
    TextError::SeveralParts { parts, names: names.iter().map(|&name| name.into()).collect() }
}

#[test]
fn workbooks_of_other_programs_are_read() {
    let table = "text,number,flag,time,span\n\"a, \"\"b\"\"\",1,TRUE,\"2024-02-21 01:01:00\",26:00:03\n\
                 \"é <&>\",0.3,FALSE,\"1999-12-31 23:59:59.250\",0:05:00\n";
    assert_eq!(fixture_table("workbooks/openpyxl.xlsx"), table);
    assert_eq!(fixture_table("workbooks/xlsxwriter.xlsx"), table);
    assert_eq!(
        fixture_table("workbooks/merged-odf.ods"),
        "episode,t,observation\n1,1,a\n1,2,b\n2,1,a\n2,2,b\n"
    );
    assert_eq!(fixture_table("layouts/workbook.xlsx"), fixture_table("layouts/zipped.zip"));
}

const STRINGS: &str = "<si/><si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>sound</t></rPh></si><si><t>a_x0009_b_x005F_x0041_</t></si>";
const XLSX_CELLS: [(&str, &str); 21] = [
    ("<c><v>1.0</v></c>", "1"),
    ("<c><v>-2.2999999999999998</v></c>", "-2.3"),
    ("<c><v>1E-3</v></c>", "0.001"),
    ("<c><v>1.5E+300</v></c>", "1.5e300"),
    ("<c><v>12345678901234567</v></c>", "12345678901234567"),
    ("<c t='b'><v>0</v></c>", "FALSE"),
    ("<c t='e'><f>NA()</f><v>#N/A</v></c>", "#N/A"),
    ("<c t='str'><f>A1</f><v/></c>", ""),
    ("<c t='s'><v>0</v></c>", ""),
    ("<c t='s'><v>1</v></c>", "rich"),
    ("<c t='s'><v>2</v></c>", "\"a\tb_x0041_\""),
    ("<x:c t='inlineStr'><x:is><x:t>&#233;&amp;<![CDATA[<]]></x:t></x:is></x:c>", "é&<"),
    ("<c t='d'><v>2024-02-21T01:01:00</v></c>", "\"2024-02-21 01:01:00\""),
    ("<c s='1'><v>45343</v></c>", "2024-02-21"),
    ("<c s='1'><v>59</v></c>", "1900-02-28"),
    ("<c s='1'><v>61</v></c>", "1900-03-01"),
    ("<c s='1'><v>9999999</v></c>", "9999999"),
    ("<c s='2'><v>45343.9999999999</v></c>", "\"2024-02-22 00:00:00\""),
    ("<c s='3'><v>0.25</v></c>", "06:00:00"),
    ("<c s='4'><v>-1.5</v></c>", "-36:00:00"),
    ("<c s='5'><v>2.5</v></c>", "2.5"),
];
const ODS_CELLS: [(&str, &str); 7] = [
    ("<table-cell value-type='percentage' value='0.25'><p>25%</p></table-cell>", "0.25"),
    ("<table-cell value-type='boolean' boolean-value='true'><p>WAHR</p></table-cell>", "TRUE"),
    ("<table-cell value-type='date' date-value='2024-02-21T01:01:00'/>", "\"2024-02-21 01:01:00\""),
    ("<table-cell value-type='time' time-value='PT26H00M03.5S'/>", "26:00:03.500"),
    ("<table-cell formula='of:=1'><p/></table-cell>", ""),
    ("<table-cell formula='of:=NA()' value-type='string' string-value=''><p>#N/A</p></table-cell>", "#N/A"),
    (
        "<table-cell><annotation><p>note</p></annotation><p>a<s c='2'/><span>b</span></p><p>c</p></table-cell>",
        "\"a  b\nc\"",
    ),
];

/// The XML of one column of cells, and its CSV.
fn column(row: &str, cells: &[(&str, &str)]) -> (String, String) {
    cells.iter().map(|(xml, text)| (format!("<{row}>{xml}</{row}>"), format!("{text}\n"))).collect()
}

#[test]
fn cells_are_read_as_they_are_seen() {
    let (xml, csv) = column("row", &XLSX_CELLS);
    assert_eq!(decode(xlsx(STRINGS, &xml)).unwrap(), csv);
    let (xml, csv) = column("table-row", &ODS_CELLS);
    assert_eq!(decode(ods(&xml)).unwrap(), csv);
    let from_1904 = xlsx_files("<workbookPr date1904='1'/>", "", &[("", "<c s='1'><v>43881</v></c>")]);
    assert_eq!(decode(zipped(&from_1904)).unwrap(), "2024-02-21\n");
}

const MERGED: &str = "<dimension ref='A1:XFD1048576'/><row r='2'><c r='A2'><v>1</v></c><c r='C2'><v>2</v></c></row>\
    <row r='4'><c><v>9</v></c><c><v>3</v></c></row><row><c r='C5'><v>4</v></c><c r='XFD1048576' s='1'/></row>\
    <mergeCells><mergeCell ref='A2:A4'/><mergeCell ref='C5:C1048576'/></mergeCells>";
const REPEATED: &str = "<table-row><table-cell number-columns-repeated='16384'/></table-row>\
    <table-row number-rows-repeated='2'><table-cell/><table-cell value='7' number-columns-repeated='2'/></table-row>\
    <table-row number-rows-repeated='1048573'><table-cell number-columns-repeated='16384'/></table-row>";

#[test]
fn each_row_is_a_line() {
    assert_eq!(decode(xlsx("", MERGED)).unwrap(), ",,\n1,,2\n1,,\n1,3,\n,,4\n");
    assert_eq!(decode(xlsx("", "<c r='C2'><v>1</v></c><c r='C4'><v>2</v></c>")).unwrap(), "\n1\n\n2\n");
    assert_eq!(decode(ods(REPEATED)).unwrap(), ",,\n,7,7\n,7,7\n");
}

#[test]
fn a_formula_needs_its_value() {
    let awaiting = |sheet| zipped(&xlsx_files("<calcPr fullCalcOnLoad='1'/>", "", &[("", sheet)]));
    let zero = "<c r='AA3'><f>1-1</f><v>0</v></c>";
    for (bytes, cell) in [
        (xlsx("", "<c r='Z2'><f>1+1</f><v/></c>"), "Z2"),
        (awaiting(zero), "AA3"),
        (ods("<table-row><table-cell/><table-cell formula='of:=1'/></table-row>"), "B1"),
    ] {
        assert_breaks(
            &decode(bytes).unwrap_err(),
            None,
            TextError::FormulaWithoutValue { cell: cell.into() },
        );
    }
    assert_eq!(decode(xlsx("", zero)).unwrap(), "\n\n0\n");
    assert_eq!(decode(awaiting("<c><f>1-1</f><v>0</v></c><c><f>1</f><v>1</v></c>")).unwrap(), "0,1\n");
}

#[test]
fn a_merged_cell_is_repeated_across_except_in_the_header() {
    let cell = |value, span| format!("<table-cell value='{value}' number-columns-spanned='{span}'/>");
    let rows = [[cell(1, 1), cell(2, 2), "<covered-table-cell/>".into(), cell(3, 1)].concat(), cell(4, 9)];
    let table =
        format!("<table name='s'><table-row>{}</table-row></table>", rows.join("</table-row><table-row>"));
    assert_eq!(decode(zipped(&ods_files(&table))).unwrap(), "1,2,,3\n4,4,4,4\n");
}

#[test]
fn a_sheet_is_never_guessed() {
    let sheets = [
        ("name='empty'", "<c s='1'/>"),
        ("name='lookup' state='hidden'", "<c><v>0</v></c>"),
        ("name='R&amp;D'", "<c><v>1</v></c>"),
        ("name='two'", "<c><v>2</v></c>"),
    ];
    let tables = [
        "<table name='empty'><table-row><table-cell/></table-row></table>",
        "<table name='lookup' style-name='unseen'><table-row><table-cell value='0'/></table-row></table>",
        "<table name='R&amp;D'><table-row><table-cell value='1'/></table-row></table>",
        "<table name='two'><table-row><table-cell value='2'/></table-row></table>",
    ];
    let first = |count| [xlsx_files("", "", &sheets[..count]), ods_files(&tables[..count].concat())];
    for book in first(4).iter().map(zipped) {
        for part in [None, Some("three")] {
            assert_breaks(
                &decode_part(book.clone(), part).unwrap_err(),
                None,
                several("sheets", &["R&D", "two"]),
            );
        }
        assert_eq!(decode_part(book.clone(), Some("two")).unwrap(), "2\n");
        assert_eq!(decode_part(book.clone(), Some("lookup")).unwrap(), "0\n");
        assert_eq!(decode_part(zip(&[entry("book", book)]), Some("two")).unwrap(), "2\n");
    }
    for book in first(3).iter().map(zipped) {
        assert_eq!(decode_part(book.clone(), None).unwrap(), "1\n");
        assert_eq!(decode_part(book.clone(), Some("LOOKUP")).unwrap(), "0\n");
        assert_breaks(&decode_part(book, Some("three")).unwrap_err(), None, several("sheets", &["R&D"]));
    }
    for book in first(2).iter().map(zipped) {
        assert_mentions(&decode(book).unwrap_err(), "no data");
    }
    let both = zip(&[entry("book", zipped(&first(4)[0])), entry("log.csv", TABLE)]);
    let read = |part| decode_part(both.clone(), part);
    assert_breaks(&read(None).unwrap_err(), None, several("files", &["book", "log.csv"]));
    assert_breaks(&read(Some("book")).unwrap_err(), None, several("sheets", &["book/R&D", "book/two"]));
    assert_eq!(read(Some("book/two")).unwrap(), "2\n");
    assert_eq!(read(Some("log.csv")).unwrap(), TABLE);
}

#[test]
fn a_zip_of_one_file_is_that_file() {
    let mut entries =
        ["data/", "__MACOSX/data/x", "data/._log", "data/.DS_Store"].map(|name| entry(name, "")).to_vec();
    entries.push(entry("data/log", gzip(TABLE.as_bytes())));
    assert_eq!(decode_part(gzip(&zip(&entries)), Some("other")).unwrap(), TABLE);
    let log = entry("log", TABLE);
    assert_eq!(decode(zip(&[Entry { method: 0, packed: TABLE.into(), ..log.clone() }])).unwrap(), TABLE);
    for (changed, words) in [
        (Entry { flags: 1, ..log.clone() }, "encrypted"),
        (Entry { method: 14, ..log.clone() }, "another compression|Unpack"),
        (Entry { checksum: 0, ..log.clone() }, "damaged"),
        (entry("folder/", ""), "no data"),
    ] {
        assert_mentions(&decode(zip(&[changed])).unwrap_err(), words);
    }
}

#[test]
fn other_kinds_are_refused_by_name() {
    let package = |name| zip(&[entry(name, ""), entry("_rels/.rels", "")]);
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (bytes, name) in [
        (&b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"[..], ".xls"),
        (&[&b"\xd0\xcf\x11\xe0"[..], &wide("EncryptedPackage")].concat(), "encrypted"),
        (b"%PDF-1.7\n", "PDF"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"ARROW1\0\0", "Feather"),
        (b"\x93NUMPY\x01\0", ".npy"),
        (b"\x80\x04\x95", "pickle"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"MATLAB 5.0 MAT-file \0\x01IM", "MATLAB"),
        (&gzip(b"X\n\0\0\0\x03"), ".rds"),
        (&gzip(b"RDX3\nX\n\0\0\0\x03"), ".RData"),
        (b"$FL2@(#) IBM SPSS\x02\0", "SPSS"),
        (b"<stata_dta><header><K>\x02\0", "Stata"),
        (b"SQLite format 3\0", "SQLite"),
        (&gzip(&[&[0; 257][..], b"ustar\0"].concat()), "tar"),
        (b"7z\xbc\xaf\x27\x1c\0", "7z"),
        (b"Rar!\x1a\x07\0", "RAR"),
        (b"BZh91AY&SY\x01", "bzip2"),
        (b"\xfd7zXZ\0", "xz"),
        (b"\x28\xb5\x2f\xfd\x04", "zstd"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xfe\0\0a\0\0\0", "UTF-32"),
        (&TABLE.bytes().flat_map(|byte| [0, 0, 0, byte]).collect::<Vec<u8>>(), "UTF-32"),
        (&wide(TABLE), "UTF-16"),
        (b"<?xml version='1.0'?>\n<pomdpx>", "POMDPX"),
        (b"<log xes.version='1.0'></log>\n", "XES"),
        (b"\n<!DOCTYPE html>", "HTML"),
        (&wide("\u{feff}<?xml version='1.0'?><a/>"), "XML"),
        (&package("word/document.xml"), "Word"),
        (&package("xl/workbook.bin"), ".xlsb"),
        (&package("Index/Document.iwa"), "Numbers"),
        (&zip(&[entry("a.npy", ""), entry("b.npy", "")]), ".npz"),
    ] {
        assert_mentions(&decode(bytes.into()).unwrap_err(), name);
    }
}

#[test]
fn no_table_or_text_is_taken_for_another_kind() {
    let starts = "PAR1|PK|BZh91AY&SY|GIF89a|MATLAB 5.0 MAT-file|RDX3\nX\n|X\n|%PDF|<s> a </s>|<log>|<table>|<DATE>|a\0";
    for text in starts.split('|').map(|start| format!("{start},{TABLE}")) {
        assert_eq!(decode(text.clone().into()).unwrap(), text);
    }
}

#[test]
fn what_unpacks_past_a_limit_is_refused() {
    let long = |bytes| format!("<si><t>{}</t></si>", "x".repeat(bytes));
    let zeros = entry("log", vec![0; 1_000_000]);
    let mut large_sheet: Vec<Entry> =
        xlsx_files("", "", &[("", "")]).iter().map(|(name, text)| entry(name, text)).collect();
    large_sheet[0].size = 600_000_000;
    let repeated = |rows: u64, columns: u64| {
        let row = format!("<table-cell value='1' number-columns-repeated='{columns}'/>");
        format!("<table-row number-rows-repeated='{rows}'>{row}</table-row>")
    };
    let merged = "<c t='s'><v>0</v></c><c r='B9999'><v>1</v></c><mergeCell ref='A1:A9999'/>";
    for (bytes, words) in [
        (zip(&[Entry { size: 4_000_000_000, ..zeros.clone() }]), "500,000,000 bytes"),
        (zip(&[Entry { size: 499_000_000, ..zeros.clone() }]), "damaged"),
        (zip(&[Entry { size: 10, ..zeros }]), "damaged"),
        (zip(&large_sheet), "500,000,000 bytes"),
        (zip(&vec![entry("log", ""); 10_001]), "10,000 entries"),
        (zip(&[entry(&"x".repeat(1001), "")]), "1,000 bytes in the name"),
        ((0..4).fold(TABLE.into(), |inner: Vec<u8>, _| zip(&[entry("inner", inner)])), "3 archives"),
        (zipped(&xlsx_files("", "", &[("", ""); 1001])), "1,000 sheets"),
        (zipped(&ods_files(&"<table/>".repeat(1001))), "1,000 sheets"),
        (xlsx(&long(1_000_001), ""), "1,000,000 bytes in a cell"),
        (xlsx(&format!("<si>{}</si>", long(600_000).repeat(2)), ""), "1,000,000 bytes in a cell"),
        (xlsx(&long(900_000).repeat(223), ""), "200,000,000 bytes"),
        (xlsx(&long(30_000), &"<row><c t='s'><v>0</v></c></row>".repeat(100_000)), "200,000,000 bytes"),
        (xlsx(&long(30_000), merged), "200,000,000 bytes"),
        (xlsx("", "<c><v>1</v></c><c r='XFD1048576'><v>1</v></c>"), "200,000,000 bytes"),
        (xlsx("", "<c r='A4294967295'><v>1</v></c>"), "5,000,000 rows"),
        (xlsx("", "<c r='ZZZZ1'><v>1</v></c>"), "20,000 columns"),
        (xlsx("", &"<a>".repeat(100)), "100 levels"),
        (ods(&repeated(1_048_576, 16_384)), "200,000,000 bytes"),
        (ods(&repeated(u64::MAX, 1)), "5,000,000 rows"),
        (ods(&repeated(1, u64::MAX)), "20,000 columns"),
        (ods(&repeated(1, 20_000).repeat(751)), "15,000,000 filled cells"),
    ] {
        assert_mentions(&decode(bytes).unwrap_err(), words);
    }
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let pieces: Vec<&str> =
        "0 9 -1 65536 4294967295 99999999999999999999 1e308 NaN é _x _xD800_ &#0; &a; < > ' / </c> <c> <row> ZZZZZZZ T"
            .split(' ')
            .collect();
    let (place, piece) = (rng.below(bytes.len()), pieces[rng.below(pieces.len())].bytes());
    let digit = place + bytes[place..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
    match rng.below(6) {
        0 => bytes[place] = rng.below(256) as u8,
        1 => bytes[place..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
        2 => drop(bytes.drain(place..(place + rng.below(9)).min(bytes.len()))),
        3 => drop(bytes.splice(place..place, piece)),
        _ => drop(bytes.splice(digit..(digit + 1).min(bytes.len()), piece)),
    }
}

#[test]
fn damage_is_refused_or_gives_a_table() {
    let books = [
        xlsx_files("", STRINGS, &[("", &column("row", &XLSX_CELLS).0)]),
        xlsx_files("<workbookPr date1904='1'/>", "", &[("name='a'", MERGED), ("name='b'", "")]),
        ods_files(&format!("<table>{}{REPEATED}</table>", column("table-row", &ODS_CELLS).0)),
    ];
    let packed =
        books.each_ref().map(|files| files.iter().map(|(name, text)| entry(name, text)).collect::<Vec<_>>());
    let (mut rng, cases, mut accepted) = (Rng::from_word(1), 8 * seeded().cases, 0);
    for _ in 0..cases {
        let book = rng.below(books.len());
        let mut entries = packed[book].clone();
        // The checksum guards the content, so damage to the zip itself must never change the table.
        let mut bytes = zip(&entries);
        let table = decode(bytes.clone()).unwrap();
        damage(&mut bytes, &mut rng);
        if bytes.starts_with(b"PK\x03\x04") {
            assert!(decode(bytes).ok().is_none_or(|read| read == table));
        }

        let place = rng.below(entries.len()) * rng.below(2);
        let (name, text) = &books[book][place];
        let mut xml = text.clone().into_bytes();
        damage(&mut xml, &mut rng);
        entries[place] = entry(name, xml);
        if let Ok(csv) = decode(zip(&entries)) {
            let mut reader = csv::Reader::from_reader(csv.as_bytes());
            assert!(reader.records().all(|row| row.is_ok()), "{csv:.200}");
            accepted += 1;
        }
    }
    assert!((cases / 10..cases).contains(&accepted), "{accepted} were accepted");
}
