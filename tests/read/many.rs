//! Many boards in one text.

use std::io::{self, ErrorKind, Read};

use n_queens::format::Reader;
use n_queens::{Base, Board, Error};

/// Each board as its size and queens, or the line of its error.
fn read(reader: Reader, input: impl Read) -> String {
    let show = |board: n_queens::Result<Board>| match board {
        Ok(board) => board.queens().fold(board.n().to_string(), |text, queen| format!("{text} {queen}")),
        Err(error) if error.line().is_some() => format!("line {}", error.line().unwrap()),
        Err(other) => panic!("{other}"),
    };
    let is_pause = |error: &Error| error.io_error().is_some_and(|error| error.kind() == ErrorKind::WouldBlock);
    let texts = reader.boards(input).filter(|text| !text.as_ref().is_err_and(is_pause));
    texts.map(|text| show(text.and_then(|text| text.board()))).collect::<Vec<_>>().join("; ")
}

/// After its first three bytes, it pauses before each further one.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1 += 1;
        match self.1 {
            calls if calls > 3 && calls % 2 == 0 => Err(ErrorKind::WouldBlock.into()),
            _ => self.0.read(&mut bytes[..1]),
        }
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let reader = || Reader::new().base(Base::Zero);
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), text.replace('\n', "\r\n").into(), text.trim_end_matches('\n').into(), utf16] {
        let bytes: Vec<u8> = bytes;
        assert_eq!(read(reader(), &bytes[..]), expected, "{text:?}");
        assert_eq!(read(reader(), Trickle(&bytes, 0)), expected, "{text:?}, byte by byte");
    }
}

#[test]
fn every_form_gives_the_same_boards() {
    let forms = [
        "{\"n\":4,\"queens\":[[0,1]]}\n{\"n\":4}\n{\"n\":4,\"queens\":[[1,3]]}\n",
        "[{\"n\":4,\"queens\":[[0,1]]}, {\"n\":4}, {\"n\":4,\"queens\":[[1,3]]}]",
        "[\n  {\n    \"n\": 4,\n    \"queens\": [\n      [0, 1]\n    ]\n  },\n  {\"n\": 4},\n  {\"columns\": [null,3,null,null]}\n]\n",
        "[[1,null,null,null],[null,null,null,null],[null,3,null,null]]",
        "1 -1 -1 -1\n-1 -1 -1 -1\n\n-1 3 -1 -1\n",
        "# three puzzles\n1 _ _ _\n_ _ _ _\n_ 3 _ _\n",
        "c0,c1,c2,c3\n1,-1,-1,-1\n-1,-1,-1,-1\n-1,3,-1,-1\n",
        "1Q2/4/4/4\n4/4/4/4\n4/3Q/4/4\n",
        ".Q..\n....\n....\n....\n\n....\n....\n....\n....\n\n\n....\n...Q\n....\n....\n",
        "My puzzles\n\nPuzzle 1\n.Q..\n....\n....\n....\nPuzzle 2\n....\n....\n....\n....\nPuzzle 3\n....\n...Q\n....\n....\n",
        "n = 4\n\n.Q..\n....\n....\n....\n\n....\n....\n....\n....\n\n....\n...Q\n....\n....\n",
        "n = 4\nb4\n\nn = 4\n\nn = 4\nd3\n",
        ",Q,,\n,,,\n,,,\n,,,\n\n,,,\n,,,\n,,,\n,,,\n\n,,,\n,,,Q\n,,,\n,,,\n",
        "0,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n,,,\n0,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n,,,\n0,0,0,0\n0,0,0,1\n0,0,0,0\n0,0,0,0\n",
        "[\"1Q2/4/4/4\", \"4/4/4/4\", \"4/3Q/4/4\"]",
        "[1, -1, -1, -1]\n[-1, -1, -1, -1]\n[-1, 3, -1, -1]\n",
        "n = 4\n\n[[0, 1]]\n[]\n[[1, 3]]\n",
        "Puzzle 1: 1 -1 -1 -1\nPuzzle 2: -1 -1 -1 -1\nPuzzle 3: -1 3 -1 -1\n",
        "letting n = 4\nletting init = [[0, 1]]\n\nletting n = 4\n\nletting n = 4\nletting init = [[1, 3]]\n",
    ];
    forms.into_iter().for_each(|text| check(text, "4 0,1; 4; 4 1,3"));
    check("Puzzles,,,\n,,,\n,3,,\n0,,,\n", "4 1,3; 4 0,0");
    check("1,-1,-1,-1,\n,,,,,\n-1,3,-1,-1,-1,\n", "4 0,1; 5 1,3");
    check("4\n5\n10\n11\n1000\n", "4; 5; 10; 11; 1000");
    check("n = 4\n\nn = 5\n\nn = 6\n", "4; 5; 6");
    check("n = 4\n\nb4\nd3 a1\n", "4 0,1; 4 1,3 3,0");
    check("n = 4\nb4\nd3\n", "4 0,1 1,3");
    check("n = 4\n\nPuzzle 1\nb4\nd3\nPuzzle 2\na1\n", "4 0,1 1,3; 4 3,0");
    check("----\n----\n----\n----\n\n-Q--\n----\n----\n----\n", "4; 4 0,1");
    ["", "\n\n", "[]"].into_iter().for_each(|text| check(text, ""));
}

#[test]
fn a_bad_board_takes_its_own_place_and_no_other() {
    check("{\"n\":4}\nnonsense 1 2 [\n{\"n\":5}\n", "4; line 2; 5");
    check("{\"n\":4}\n{\"n\":5,\"queens\":[[0,\n{\"n\":6}\n", "4; line 2; 6");
    check("[{\"n\":4},\n{\"n\":0},\n{\"n\":5}]", "4; line 2; 5");
    check("Title\n\n....\n...\n....\n....\n\n.Q..\n....\n....\n....\n", "line 4; 4 0,1");
    check(",3,,\n,,,\n,,,\n0,,,\n", "4 1,3; line 2; line 3; 4 0,0");
    check("inf,-1,-1,-1\n1,-1,-1,-1\nabout 1,-1,-1,-1\n-1,3,-1,-1\n", "line 1; 4 0,1; line 3; 4 1,3");
    check("0,1,2,3\n1,-1,-1,-1\n", "line 1; 4 0,1");
    check("n = 4\n\n# walls\nb4\n", "line 4");
    check("only words\n", "line 1");
    assert_eq!(read(Reader::new(), &b"[{\"n\":4},{\"n\":5}"[..]), "4; 5; line 2");
}

#[test]
fn one_input_has_one_framing() {
    check("4\n1 -1 -1 -1\n{\"n\":4}\n5\n", "4; line 2; line 3; 5");
    check("4\n.Q..\n....\n", "4; line 2; line 3");
    check("1 -1 -1 -1\n{\"n\":4}\n1Q2/4/4/4\n-1 3 -1 -1\n", "4 0,1; line 2; line 3; 4 1,3");
    check("n = 4\n\nb4\n\nn = 5\n\nb4\n", "4 0,1; line 5");
    check("Obstacle maps\n0 1 0\n0 0 0\n0 0 0\n\n1 0 0\n0 0 0\n0 0 0\n", "line 2; line 6");
}

#[test]
fn one_input_has_the_base_of_the_first_board_that_shows_one() {
    let read = |text: &str| read(Reader::new(), text.as_bytes());
    let boards = |squares: &[&str]| -> String { squares.iter().map(|it| format!("{{\"n\": 8, {it}}}\n")).collect() };
    let [unclear, from_zero, from_one] = ["[2, 3]", "[0, 2]", "[8, 2]"].map(|square| format!("\"queens\": [{square}]"));
    assert_eq!(read(&boards(&[&unclear, &from_zero, &unclear, &from_one])), "line 1; 8 0,2; 8 2,3; line 4");
    assert_eq!(read(&boards(&[&from_one, &unclear, &from_zero])), "8 7,1; 8 1,2; line 3");
    assert_eq!(read(&boards(&[&from_zero, &format!("\"base\": 1, {unclear}")])), "8 0,2; line 2");
    assert_eq!(read("4 -1 -1 -1\n2 -1 -1 -1\n0 -1 -1 -1\n"), "4 0,3; 4 0,1; line 3");
}

#[test]
fn an_endless_text_gives_its_first_boards() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            Ok(bytes.iter_mut().zip(&mut self.0).map(|(place, byte)| *place = byte).count())
        }
    }
    for (start, each) in
        [("", "{\"n\":4}\n"), ("[", "{\"n\":4},"), ("", "1 3 0 2\n"), ("", "4\n"), ("", "Q...\n....\n....\n....\n\n")]
    {
        let boards = Reader::new().boards(start.as_bytes().chain(Endless(each.bytes().cycle())));
        assert!(boards.take(1000).map(|text| text.unwrap().board().unwrap().n()).eq([4; 1000]), "{each:?}");
    }
}
