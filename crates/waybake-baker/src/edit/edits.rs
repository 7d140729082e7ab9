//! Digging, painting and building on a loaded map.

use super::{
    request::{Added, MapEdit, Paint},
    reshape::{Reshaped, reshape, reshape_all},
    sealed::Sealed,
};
use waybake::{
    Error, NavMap, RestoreError,
    internal::edit::{self, Edit, Note},
};

/// Changes a [`NavMap`] for every profile, the grid, rays and movers. An edit costs by what it touches, and one that
/// fails leaves the map as it was. This needs none of the crate's default features.
///
/// ```
/// use waybake_baker::{BakeOptions, Edits, Level, Paint, Shape, bake};
///
/// let mut level = Level::new(300.0, 100.0);
/// level.add_wall(Shape::rectangle(140.0, 0.0, 20.0, 100.0));
/// let mut map = bake(&level, &BakeOptions::for_radius(8.0))?.into_map();
/// assert!(map.route([20.0, 50.0], [280.0, 50.0]).is_err());
///
/// let road = [[0.0, 40.0], [300.0, 40.0], [300.0, 60.0], [0.0, 60.0]];
/// map.dig(road)?;
/// map.paint(road, &Paint::costing(0.5).named("road"))?;
/// assert_eq!(map.route([20.0, 50.0], [280.0, 50.0])?.cost().round(), 130.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Edits: Sealed {
    /// Makes many changes at once, which is quicker than making them one by one.
    fn edit(&mut self, edit: &MapEdit) -> Result<Added, Error>;

    /// Takes away the baked walls in a polygon: an edit of one [`MapEdit::dig`].
    fn dig(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<(), Error>;

    /// Paints the ground in a polygon: an edit of one [`MapEdit::paint`].
    fn paint(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>, paint: &Paint) -> Result<(), Error>;

    /// Does the work of an edit, and leaves the map as it is. Another thread can call it on a clone.
    fn prepare_edit(&self, edit: MapEdit) -> Result<PreparedEdit, Error>;

    /// Makes an edit that has been prepared, with the same result as [`edit`](Edits::edit) on the floor that it was
    /// prepared on.
    ///
    /// It takes next to no time, except to switch again the doors that were switched meanwhile. If the map has had
    /// another edit since, the work is done again.
    fn apply_edit(&mut self, prepared: PreparedEdit) -> Result<Added, Error>;

    /// Like [`NavMap::restore`], but it makes the save's triangles again. So it also takes a save that was made before a
    /// later release baked the same level anew. Routes may differ slightly from those of the game that was saved.
    fn restore_anew(&mut self, save: &[u8]) -> Result<(), RestoreError>;
}

/// An edit whose work has been done, from [`Edits::prepare_edit`]. It can be sent to another thread.
#[derive(Clone, Debug)]
pub struct PreparedEdit {
    edit: MapEdit,
    /// That of the map that it was prepared on.
    shape: u64,
    after: NavMap,
    note: Note,
    added: Added,
}

impl Edits for NavMap {
    fn edit(&mut self, edit: &MapEdit) -> Result<Added, Error> {
        make(self, edit).map(|(_, added)| added)
    }

    fn dig(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<(), Error> {
        self.edit(MapEdit::new().dig(polygon)).map(drop)
    }

    fn paint(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>, paint: &Paint) -> Result<(), Error> {
        self.edit(MapEdit::new().paint(polygon, paint)).map(drop)
    }

    fn prepare_edit(&self, edit: MapEdit) -> Result<PreparedEdit, Error> {
        let mut after = self.clone();
        let (note, added) = make(&mut after, &edit)?;
        Ok(PreparedEdit { edit, shape: edit::state(self).changes().shape, after, note, added })
    }

    fn apply_edit(&mut self, PreparedEdit { edit, shape, after, note, added }: PreparedEdit) -> Result<Added, Error> {
        if edit.is_empty() || shape != edit::state(self).changes().shape {
            return self.on_floor_mut(after.present_floor())?.edit(&edit);
        }
        edit::adopt(self, after, &note);
        Ok(added)
    }

    fn restore_anew(&mut self, save: &[u8]) -> Result<(), RestoreError> {
        let (mut map, changes) = edit::unedited_with_changes(self, save)?;
        let reshaping = reshape_all(&map, changes);
        let made = reshaping.and_then(|reshaping| edit::apply(&mut map, Edit::Reshape(reshaping)));
        made.map_err(|error| RestoreError::damaged(error.to_string()))?;
        *self = map;
        Ok(())
    }
}

fn make(map: &mut NavMap, edit: &MapEdit) -> Result<(Note, Added), Error> {
    if edit.is_empty() {
        return Ok(Default::default());
    }
    let Reshaped { reshaping, note, added } = reshape(map, edit, None)?;
    edit::apply(map, Edit::Reshape(reshaping))?;
    Ok((note, added))
}
