//! What the page is sent about the movers, once for each frame that it draws.

use super::log::Entry;
use crate::pixels;
use serde::{Deserialize, Serialize};
use waybake::{Crowd, Error, MoverId, NavMap, Status, names::status_name};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameRequest {
    /// The number of the last event that the page has.
    pub(super) last_event: u64,
    /// The movers whose routes it wants.
    pub(super) traced: Vec<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub(super) is_paused: bool,
    pub(super) seconds: f64,
    pub(super) movers: Vec<MoverView>,
    pub(super) events: Vec<Entry>,
}

/// A mover as the page draws it, in pixels.
#[derive(Serialize)]
pub(super) struct MoverView {
    number: u64,
    position: [f64; 2],
    /// On the ground.
    facing: [f32; 2],
    radius: f64,
    /// It is on another floor than the one that is shown.
    #[serde(rename = "isElsewhere")]
    is_elsewhere: bool,
    /// One of the five that have a colour.
    status: &'static str,
    /// The rest of its route, if the page has asked for that.
    ahead: Vec<[f64; 2]>,
}

/// Draws up a frame, one mover at a time.
pub(super) struct FrameWriter<'a> {
    pub map: &'a NavMap,
    pub crowd: &'a Crowd,
    pub request: &'a FrameRequest,
    /// Frames fall between steps, so each mover is shown as far on as it would be after this many seconds.
    pub lag: f32,
}

impl FrameWriter<'_> {
    pub fn view(&self, number: u64, id: MoverId) -> Result<MoverView, Error> {
        let FrameWriter { map, crowd, request, lag } = *self;
        let state = crowd.state(id)?;
        let position = [0, 1].map(|axis| state.position()[axis] + lag * state.velocity()[axis]);
        let [tail, tip] = [[0.0; 2], state.facing()].map(|point| map.coordinates().to_plane(point));
        let ahead = request.traced.contains(&number).then(|| crowd.points_ahead(id)).transpose()?;
        Ok(MoverView {
            number,
            position: pixels::point(map, position),
            facing: <[f64; 2]>::from((tip - tail).unit()).map(|part| part as f32),
            radius: pixels::length(map, crowd.settings(id)?.radius()),
            is_elsewhere: state.floor() != map.present_floor(),
            status: match state.status() {
                status if is_resting(status) => "resting",
                status @ (Status::Yielding | Status::Waiting | Status::Unreachable) => status_name(status),
                _ => status_name(Status::Moving),
            },
            ahead: ahead.into_iter().flatten().map(|point| pixels::point(map, point)).collect(),
        })
    }
}

pub(super) fn is_resting(status: Status) -> bool {
    matches!(status, Status::Idle | Status::Arrived)
}
