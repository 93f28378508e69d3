//! Formulas in a form that does not depend on which program wrote them.
//!
//! Programs change a formula's case, spaces, quotes, digits and parentheses when they save it. So
//! a formula is read into the steps that calculate it, in their order, and those are compared.

mod reference;
mod words;

use std::borrow::Cow;

pub(super) use reference::{End, Reference};
pub(super) use words::{NEWER, Sheets, in_brackets};
use words::{Word, Words};

use crate::model::address::Address;

/// One step of a calculation. Operands come before their operator or function.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step<'a> {
    Number(f64),
    Text(&'a str),
    Reference(Sheets, Reference),
    Name(Sheets, String),
    /// An argument that is left out, as in `IF(A1,,2)`.
    Omitted,
    /// An operator, and how many operands it takes.
    Operator(&'a str, usize),
    /// A function, and how many arguments it takes. An array is the function `{`.
    Call(String, usize),
}

/// What waits for its operands to end.
enum Pending<'a> {
    Operator(&'a str, usize),
    Parenthesis,
    Call(String, usize),
}

/// Excel's order of operators: a higher one binds more tightly.
fn precedence(sign: &str, operands: usize) -> u8 {
    match sign {
        ":" => 10,
        " " => 9,
        "," => 8,
        "%" => 6,
        _ if operands == 1 => 7,
        "^" => 5,
        "*" | "/" => 4,
        "+" | "-" => 3,
        "&" => 2,
        _ => 1,
    }
}

/// The steps of a formula without its `=`, by the shunting-yard algorithm.
pub(super) fn steps(formula: &str) -> Vec<Step<'_>> {
    let mut parser = Parser::default();
    for (word, follows_space) in Words(formula) {
        parser.read(word, follows_space);
    }
    parser.finish_operators(0);
    while !parser.pending.is_empty() {
        parser.close("a missing bracket");
    }
    parser.steps
}

/// Whether two formulas calculate alike, in the same cell and when they are copied to another.
pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    one == other || steps(one) == steps(other)
}

/// Whether two formulas calculate alike where they are, for which no `$` matters.
pub(crate) fn are_alike_in_place(one: &str, other: &str) -> bool {
    let unfixed = |formula| {
        let mut steps = steps(formula);
        for step in &mut steps {
            if let Step::Reference(_, reference) = step {
                reference.unfix();
            }
        }
        steps
    };
    one == other || unfixed(one) == unfixed(other)
}

/// The formula with each other workbook's number replaced by its file, which is in `files` from 1 on.
pub(super) fn with_files<'a>(formula: &'a str, files: &[String]) -> Cow<'a, str> {
    if files.is_empty() || !formula.contains('[') {
        return formula.into();
    }
    Words(formula)
        .with_workbooks(|number| files.get(number.checked_sub(1)?).map(String::as_str))
        .into()
}

/// The formula of cell `from` as it reads when it is copied to cell `to`.
pub(super) fn copied(formula: &str, from: Address, to: Address) -> String {
    let by = [to.row as i32 - from.row as i32, i32::from(to.column) - i32::from(from.column)];
    Words(formula).with_corners(|corner| reference::spelled(corner, by))
}

#[derive(Default)]
struct Parser<'a> {
    steps: Vec<Step<'a>>,
    pending: Vec<Pending<'a>>,
    /// Whether the last word ended an operand.
    has_operand: bool,
}

impl<'a> Parser<'a> {
    fn read(&mut self, word: Word<'a>, follows_space: bool) {
        let starts_operand = !matches!(word, Word::Sign(sign) if sign != "(");
        if self.has_operand && starts_operand {
            // A space between two ranges is their intersection.
            self.operator(if follows_space { " " } else { "" });
        }
        match word {
            Word::Number(number) => self.operand(Step::Number(number)),
            Word::Text(text) => self.operand(Step::Text(text)),
            Word::Reference(sheets, cells) => self.operand(Step::Reference(sheets, cells)),
            Word::Name(sheets, name) => self.operand(Step::Name(sheets, name)),
            Word::Function(name) => self.pending.push(Pending::Call(name, 0)),
            Word::Sign("{") => self.pending.push(Pending::Call("{".into(), 0)),
            Word::Sign("(") => self.pending.push(Pending::Parenthesis),
            Word::Sign(bracket @ (")" | "}")) => self.close(bracket),
            Word::Sign(",") => self.comma(),
            Word::Sign(";") => {
                self.comma();
                self.steps.push(Step::Operator(";", 0));
            }
            // LibreOffice's sign for the union of two ranges.
            Word::Sign("~") => self.operator(","),
            Word::Sign(sign @ ("%" | "#")) => {
                self.finish_operators(if sign == "%" { precedence(sign, 1) } else { u8::MAX });
                self.steps.push(Step::Operator(sign, 1));
            }
            Word::Sign(sign) if self.has_operand => self.operator(sign),
            Word::Sign(sign) => self.pending.push(Pending::Operator(sign, 1)),
        }
    }

    fn operand(&mut self, step: Step<'a>) {
        self.steps.push(step);
        self.has_operand = true;
    }

    fn operator(&mut self, sign: &'a str) {
        self.finish_operators(precedence(sign, 2));
        self.pending.push(Pending::Operator(sign, 2));
        self.has_operand = false;
    }

    fn finish_operators(&mut self, least: u8) {
        while let Some(&Pending::Operator(sign, operands)) = self.pending.last()
            && precedence(sign, operands) >= least
        {
            self.pending.pop();
            self.steps.push(Step::Operator(sign, operands));
        }
    }

    /// Ends an argument. Outside a function, a comma is the union of two ranges.
    fn comma(&mut self) {
        self.finish_operators(0);
        let Some(Pending::Call(_, arguments)) = self.pending.last_mut() else {
            return self.operator(",");
        };
        *arguments += 1;
        if !std::mem::take(&mut self.has_operand) {
            self.steps.push(Step::Omitted);
        }
    }

    /// A `bracket` that doesn't fit what is open is a step too, so a broken formula equals no sound one.
    fn close(&mut self, bracket: &'a str) {
        self.finish_operators(0);
        let open = self.pending.pop();
        let is_array = matches!(&open, Some(Pending::Call(name, _)) if name == "{");
        if open.is_none() || bracket != if is_array { "}" } else { ")" } {
            self.steps.push(Step::Operator(bracket, 0));
        }
        if let Some(Pending::Call(name, commas)) = open {
            if commas > 0 && !self.has_operand {
                self.steps.push(Step::Omitted);
            }
            self.steps.push(Step::Call(name, commas + usize::from(commas > 0 || self.has_operand)));
        }
        self.has_operand = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_formula_have_the_same_steps() {
        for (ours, theirs) in [
            ("sum(a1:a3)", "SUM( A1 : A3 )"),
            ("'Data'!A1+'It''s'!$B$2", "data!A1 +\n'IT''S'!$B$2"),
            ("IF(A1>1,TRUE,FALSE)", "IF(A1>1,TRUE(),FALSE())"),
            ("1.50+1E3+.5+1e-7", "1.5+1000+0.5+9.99999999999999999985e-08"),
            ("_xlfn.IFERROR(_xlfn.IFNA(A1,1),2)", "IFERROR(_xlfngnumeric.IFNA(A1,1),2)"),
            ("SUM(Data!A1:Data!A3)", "SUM(Data!A3:A1)"),
            ("SUM(A1:A1,A:A,2:2)", "SUM(A1,A$1:A$1048576,$A2:$XFD2)"),
            ("SUM('Jan:My Feb'!A1)", "SUM(Jan:'My Feb'!A1:A1)"),
            ("-A1^2+--(A1>1)", "(-A1)^2+(-(-(A1>1)))"),
            ("SUM((A1,A2))", "SUM((A1~A2))"),
            ("Sales[[#This Row],[Price]]", "SALES[[#This Row],[price]]"),
        ] {
            assert_eq!(steps(ours), steps(theirs), "{ours}");
        }
    }

    #[test]
    fn formulas_that_may_calculate_otherwise_have_other_steps() {
        for (one, other) in [
            ("A1-(A2-A3)", "A1-A2-A3"),
            ("(A1+A2)*3", "A1+A2*3"),
            ("2^3^2", "2^(3^2)"),
            ("-A1^2", "-(A1^2)"),
            ("(A1+1)%", "A1+1%"),
            ("\"a\"", "\"A\""),
            ("\"a b\"", "\"ab\""),
            ("\"1\"", "1"),
            ("$A1", "A$1"),
            ("SUM(A1,A2)", "SUM((A1,A2))"),
            ("SUM(A1:B2 B1:C2)", "SUM(A1:B2,B1:C2)"),
            ("VLOOKUP(A1,B:C,2)", "VLOOKUP(A1,B:C,2,)"),
            ("MAX(MIN(1,2),3)", "MAX(MIN(1),2,3)"),
            ("{1,2;3,4}", "{1,2,3,4}"),
            ("A1<=B1", "A1<B1"),
            ("LOG10(2)", "LOG11(2)"),
            ("Jan!A1", "Feb!A1"),
            ("T[a b]", "T[ab]"),
            ("ROUND(SUM(A1),2)", "ROUND(SUM(A1),2"),
            ("(A1)", "(A1"),
            ("A1", "A1)"),
            ("SUM({1,2})", "SUM({1,2)}"),
            ("_xlfn.STDEV.S(A1)", "STDEV.S(A1)"),
            ("_xlfn._xlws.SORT(A1)", "_xlfn.SORT(A1)"),
            ("_xlfn.LET(_xlpm.x,1,_xlpm.x)", "_xlfn.LET(x,1,x)"),
            ("SUM(A1)", "_xlfn.SUM(A1)"),
        ] {
            assert_ne!(steps(one), steps(other), "{one}");
        }
    }

    #[test]
    fn a_copy_moves_references_and_nothing_that_looks_like_one() {
        for (formula, two_down_one_right) in [
            ("A1+$A1*A$1-$A$1", "B3+$A3*B$1-$A$1"),
            ("SUM( A1 : B2,C:$D,3:4)", "SUM( B3 : C4,D:$D,5:6)"),
            (
                "'Q1 sales'!A1:'Q1 sales'!A2&Q1!A1&\"A1\"",
                "'Q1 sales'!B3:'Q1 sales'!B4&Q1!B3&\"A1\"",
            ),
            ("SUM(Jan:Mar!Z9)+LOG10(1E3)", "SUM(Jan:Mar!AA11)+LOG10(1E3)"),
            (
                "Größe1+März1+Sales[Q1]+Sales[[#This Row],[Q2]]",
                "Größe1+März1+Sales[Q1]+Sales[[#This Row],[Q2]]",
            ),
            ("XFD1048576", "A2"),
        ] {
            assert_eq!(
                copied(formula, Address::at('C', 1), Address::at('D', 3)),
                two_down_one_right
            );
        }
    }

    #[test]
    fn only_the_number_of_another_workbook_becomes_its_file() {
        assert_eq!(
            with_files(
                r#"[1]A!B1+'[2]C D'!E1+[1]!Rate+T[1]+[3]A!B1&"[1]A!B1""#,
                &["a.xlsx".into(), "b's.xlsx".into()]
            ),
            r#"[a.xlsx]A!B1+'[b%27s.xlsx]C D'!E1+[a.xlsx]!Rate+T[1]+[3]A!B1&"[1]A!B1""#
        );
    }

    #[test]
    fn in_place_a_dollar_does_not_matter_and_an_unknown_function_does() {
        assert!(are_alike_in_place("IFERROR($A$1,0)", "_xlfn.iferror(A1, 0)"));
        for other in ["_xludf.IFERROR(A1,0)", "_xlpm.IFERROR(A1,0)", "IFERROR(A2,0)"] {
            assert!(!are_alike_in_place("IFERROR($A$1,0)", other), "{other}");
        }
    }

    #[test]
    fn every_beginning_and_end_of_a_formula_can_be_read() {
        let formula = "IF('é''s':b!$A$1:B2 C:C,\"x\"\"\",{1.e+3;#N/A},T[['#é]]%)+[1]Z!n#";
        for (at, _) in formula.char_indices().skip(1) {
            let (beginning, end) = formula.split_at(at);
            let cell = Address::at('A', 1);
            assert_eq!(steps(&copied(end, cell, cell)), steps(end));
            assert!(steps(beginning).len() + steps(end).len() > 1);
        }
    }
}
