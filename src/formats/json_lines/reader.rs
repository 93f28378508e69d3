//! Reading a file of frames, with errors that point into it.

use std::sync::Arc;

use super::Header;
use super::frame::JsonFrame;
use super::objects::Objects;
use crate::model::error::{ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::limits::FORMAT;
use crate::model::origin::Origin;
use crate::model::source::Source;
use crate::model::wording::newer_format;

/// Reads frames one at a time.
pub(crate) struct FrameReader {
    objects: Objects,
    pub origin: Origin,
    pub layout: Layout,
    least_number: u32,
}

impl FrameReader {
    pub(crate) fn new(source: &Arc<Source>) -> Result<Self> {
        let mut objects = Objects::new(source);
        let too_short = || source.general_error("needs a header line and at least one frame");
        let header_span = objects.next_span()?.ok_or_else(too_short)?;
        let in_header = |message: &str| source.error(header_span.clone(), message);
        let fields: serde_json::Value = objects.parse(&header_span)?;
        if let Some(format) = fields["format"].as_f64().filter(|&format| format > FORMAT.into()) {
            return Err(in_header(&newer_format(format)).with_kind(ErrorKind::Unsupported));
        }
        if fields["tiles"].is_null() {
            return Err(in_header(
                "the first line, or the first item of an array, must be a header with `game` and `tiles`",
            ));
        }
        let Header { game, rules, tiles, sheet, .. } = objects.parse(&header_span)?;
        let origin = Origin { game, rules, ..Origin::default() };
        origin.check().map_err(|cause| in_header(cause.message()).with_kind(cause.kind()))?;
        let first: JsonFrame =
            objects.parse(&objects.clone().next_span()?.ok_or_else(too_short)?)?;
        let layout = match sheet {
            Some(sheet) => Layout { tiles, sheet, other_view: None, former_views: Vec::new() },
            None => first.layout(tiles),
        };
        layout.check().map_err(|cause| in_header(&cause.to_string()))?;
        Ok(Self { objects, origin, layout, least_number: 0 })
    }
}

impl Iterator for FrameReader {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        let span = match self.objects.next_span().transpose()? {
            Ok(span) => span,
            Err(error) => return Some(Err(error)),
        };
        Some(self.objects.parse::<JsonFrame>(&span).and_then(|json| {
            let frame = json.into_frame(&self.layout, self.least_number);
            let frame = frame.map_err(|cause| self.objects.source.error(span.clone(), &cause))?;
            frame.check_limits().map_err(|cause| {
                self.objects.source.error(span, cause.message()).with_kind(cause.kind())
            })?;
            self.least_number = frame.number + 1;
            Ok(frame)
        }))
    }
}
