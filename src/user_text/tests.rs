use encoding_rs::{GBK, WINDOWS_1252};

use super::toml::mend;
use super::*;

#[test]
fn text_comes_back_from_every_usual_encoding() {
    for text in ["name = \"平整而且干净\"\n", "a = 1 # 这是一行注释\n"] {
        assert_eq!(decode(&GBK.encode(text).0), text);
        assert_eq!(decode(text.as_bytes()), text);
        let marked = format!("\u{feff}{text}");
        assert_eq!(decode(marked.as_bytes()), text);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode(&Vec::from_iter(marked.encode_utf16().flat_map(to_bytes))), text);
        }
    }
    let western = "name = “Größe für André”";
    assert_eq!(decode(&WINDOWS_1252.encode(western).0), western);
}

#[test]
fn a_fence_goes_but_not_what_shares_its_line() {
    assert_eq!(tidy("```toml\r\na\r```"), "\na\n");
    assert_eq!(tidy("```##.#\n#.##```"), "##.#\n#.##");
    assert_eq!(tidy("~~~ c++\n1\n~~~"), "\n1\n");
}

#[test]
fn toml_reads_alike_in_any_spacing_letter_case_and_spelling_of_numbers() {
    let read = |text: &str| mend(text).parse::<::toml::Table>().expect(text);
    let clean = "name = \"A，b\"\nghost = true\n[weights]\nlanding_height = -0.5\nholes = 7.0\n";
    for (old, new) in [
        ("name", "NAME"),
        ("[weights]", "［ Weights ］"),
        ("true", "True # on"),
        ("landing_height", "Landing Height"),
        ("landing_height", "\"landing-height\""),
        ("holes =", "\tholes："),
        ("-0.5", "-.5"),
        ("-0.5", "-0,500"),
        ("-0.5", "− 0,5;"),
        ("-0.5", "－０．５"),
        ("7.0", "7."),
        ("7.0", "7.0,"),
        ("\n", " \r\n\r\n"),
        ("\n", "\r"),
        ("\n", "\n> "),
    ] {
        assert_eq!(read(&clean.replace(old, new)), read(clean), "{new}");
    }
    assert_eq!(mend("Volume = 1\nvolume = 2"), "Volume = 1\nvolume = 2");
    assert_eq!(mend("a = \"\"\"\nB: 1,5\n\"\"\""), "a = \"\"\"\nB: 1,5\n\"\"\"");
}
