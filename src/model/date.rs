//! Dates and times, which spreadsheets hold as numbers of days.

use std::fmt;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

/// The place of day 0, which is 30 December 1899, among the days of the common era.
const DAY_ZERO: i32 = 693_594;
/// The first day of the year 10000, which spreadsheets can't show.
const END: f64 = 2_958_466.0;
/// Excel counts a 29 February 1900, which never was. Its earlier days are off by one.
const FALSE_LEAP_DAY: i32 = 60;
const SECONDS_PER_DAY: f64 = 86_400.0;

/// A number that is shown as a date, a time of day, or both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Date {
    pub days: f64,
    /// Whether the days are counted as Excel does, where day 0 is no date at all.
    pub is_of_excel: bool,
}

impl Date {
    /// There is none if Excel can't show the number as a date.
    pub(crate) fn of_excel(days: f64) -> Option<Self> {
        (0.0..END).contains(&days).then_some(Self { days, is_of_excel: true })
    }

    /// Reads `2024-03-01`, `12:30:00.5` or both with a `T` between. A time in a zone becomes UTC.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('Z');
        let (date, time) = match text.split_once('T') {
            Some(both) => both,
            None if text.contains(':') => ("", text),
            None if text.is_empty() => return None,
            None => (text, "00:00"),
        };
        let (clock, zone) = time.split_at(time.find(['+', '-']).unwrap_or(time.len()));
        let ahead = match zone.split_at_checked(1) {
            Some(("-", behind)) => -seconds(behind)?,
            Some((_, ahead)) => seconds(ahead)?,
            None => 0.0,
        };
        let time = (seconds(clock)? - ahead) / SECONDS_PER_DAY;
        if date.is_empty() {
            return Self::of_excel(time);
        }
        let day = date.parse::<NaiveDate>().ok()?.num_days_from_ce() - DAY_ZERO;
        Some(Self { days: f64::from(day) + time, is_of_excel: false })
    }

    /// The same date, as Excel counts it if it can.
    pub(crate) fn for_excel(self) -> Self {
        let is_early = (2.0..=f64::from(FALSE_LEAP_DAY)).contains(&self.days.floor());
        let days = self.days - f64::from(is_early && !self.is_of_excel);
        Self::of_excel(days).unwrap_or(self)
    }

    /// Whether another number is the same moment. Programs round to the millisecond.
    pub(crate) fn is_at(self, days: f64) -> bool {
        (self.days - days).abs() * SECONDS_PER_DAY < 0.000_51
    }
}

/// Those of `12:30` or `12:30:00.5`.
fn seconds(clock: &str) -> Option<f64> {
    let mut units = [3_600.0, 60.0, 1.0].into_iter();
    let parts = clock.split(':').map(|part| Some(part.parse::<f64>().ok()? * units.next()?));
    parts.sum::<Option<f64>>().filter(|seconds| (0.0..=SECONDS_PER_DAY + 1.0).contains(seconds))
}

/// The length in days of a duration such as `PT12H30M00S`. Months and years have none.
pub(crate) fn days_of(duration: &str) -> Option<f64> {
    let (sign, duration) = duration.strip_prefix('-').map_or((1.0, duration), |rest| (-1.0, rest));
    let (date, time) = duration.split_once('T').unwrap_or((duration, ""));
    let date = date.strip_prefix('P')?.trim_start_matches("0Y").trim_start_matches("0M");
    let (mut rest, mut seconds) = (&*format!("{date}{time}"), 0.0);
    for (unit, length) in [('D', SECONDS_PER_DAY), ('H', 3_600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((count, after)) = rest.split_once(unit) {
            (rest, seconds) = (after, seconds + count.parse::<f64>().ok()? * length);
        }
    }
    (rest.is_empty() && !date.contains('M')).then_some(sign * seconds / SECONDS_PER_DAY)
}

/// Such as `2024-03-01 12:30:00`, without the date if there is none, or the time if it is midnight.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DAY: i64 = 86_400_000;
        let milliseconds = (self.days * DAY as f64).round() as i64;
        let (day, time) = (milliseconds.div_euclid(DAY) as i32, milliseconds.rem_euclid(DAY));
        let on = |day| NaiveDate::from_num_days_from_ce_opt(DAY_ZERO + day).unwrap_or_default();
        match (self.is_of_excel, day) {
            (true, 0) => {}
            (true, FALSE_LEAP_DAY) => f.write_str("1900-02-29")?,
            (true, ..FALSE_LEAP_DAY) => write!(f, "{}", on(day + 1))?,
            _ => write!(f, "{}", on(day))?,
        }
        match (self.is_of_excel && day == 0, time) {
            (true, _) => {}
            (false, 0) => return Ok(()),
            (false, _) => f.write_str(" ")?,
        }
        write!(f, "{:02}:{:02}:{:02}", time / 3_600_000, time / 60_000 % 60, time / 1_000 % 60)?;
        if time % 1_000 == 0 { Ok(()) } else { write!(f, ".{:03}", time % 1_000) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The numbers are those of ECMA-376, part 1, 18.17.4.
    #[test]
    fn a_number_of_excel_and_its_text_are_one_moment() {
        for (days, text) in [
            (0.0, "00:00:00"),
            (0.5 + 0.25 / SECONDS_PER_DAY, "12:00:00.250"),
            (1.0, "1900-01-01"),
            (59.0, "1900-02-28"),
            (61.0, "1900-03-01"),
            (3_687.75, "1910-02-03 18:00:00"),
            (2_958_465.0, "9999-12-31"),
        ] {
            assert_eq!(Date::of_excel(days).unwrap().to_string(), text);
            let date = Date::parse(&text.replace(' ', "T")).unwrap();
            assert_eq!(date.to_string(), text);
            assert!(date.for_excel().is_at(days), "{text}");
        }
    }

    #[test]
    fn zones_and_long_fractions_are_read() {
        for text in ["T12:00:00Z", "T14:30:00+02:30", "T07:00-05:00", "T11:59:59.99999999999999975"]
        {
            assert!(Date::parse(&format!("2024-03-05{text}")).unwrap().is_at(45_356.5), "{text}");
        }
        for text in ["", "2024-02-30", "2024-03-05T99:00", "2024-03-05Tinf", "1:2:3:4"] {
            assert_eq!(Date::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_duration_may_spell_out_every_unit() {
        let lengths = ["PT30H00M00S", "P0Y0M1DT6H0M0.000S", "-P1DT6H", "P1M", "PT1X"].map(days_of);
        assert_eq!(lengths, [Some(1.25), Some(1.25), Some(-1.25), None, None]);
    }
}
