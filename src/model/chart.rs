//! The numbers of a game's charts, for a workbook or a page.

use super::recording::Recording;

pub(crate) struct ChartNumbers<'a> {
    /// Of its lines. Never empty.
    pub names: Vec<&'a str>,
    /// Frame numbers, each with a value for every name. Never empty.
    pub points: Vec<(u32, Vec<i64>)>,
}

impl<'a> ChartNumbers<'a> {
    /// The game's first figure, if it has one.
    pub(crate) fn of_figure(recording: &'a Recording) -> Option<Self> {
        let summary = &recording.summary;
        let last = (summary.last.number, *summary.last.figures.first()?);
        let points = summary.chart.items.iter().chain([&last]);
        let mut points: Vec<_> = points.map(|&(frame, value)| (frame, vec![value])).collect();
        points.dedup();
        Some(Self { names: vec![&*recording.layout.sheet.figures[0].label], points })
    }

    /// What the game measures over all its frames, if it measures anything.
    pub(crate) fn of_measures(recording: &'a Recording) -> Option<Self> {
        let (names, points) =
            (recording.measures.names.clone(), recording.measures.points().to_vec());
        (!names.is_empty()).then_some(Self { names, points })
    }

    /// `Stack height and holes by frame`.
    pub(crate) fn heading(&self) -> String {
        let others = self.names[1..].iter().map(|name| format!(" and {}", name.to_lowercase()));
        format!("{}{} by frame", self.names[0], others.collect::<String>())
    }
}
