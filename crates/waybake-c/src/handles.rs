//! A handle is a number in one table, and no number is given twice. So a stale one is an error, and never another object.

use crate::error::{Failure, Result, WaybakeResult};
use std::{
    any::Any,
    collections::BTreeMap,
    sync::{
        Arc, Mutex, PoisonError, RwLock,
        atomic::{AtomicU64, Ordering},
    },
};
use waybake::{Crowd, GoalField, NavMap, Route};
use waybake_baker::MapEdit;

/// A baked map, with one state of its doors, links and edits.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeMap {
    pub id: u64,
}

/// Room for a route, which each query that is given it fills again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeRoute {
    pub id: u64,
}

/// Goals that are prepared once, for any number of movers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeGoalField {
    pub id: u64,
}

/// A list of changes to make to a map at once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeEdit {
    pub id: u64,
}

/// Movers that share a map, and keep out of its walls and out of each other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeCrowd {
    pub id: u64,
}

static OBJECTS: RwLock<BTreeMap<u64, Arc<dyn Any + Send + Sync>>> = RwLock::new(BTreeMap::new());
static NEXT_ID: AtomicU64 = AtomicU64::new(1);

pub trait Handle: Copy {
    type Object: Send + 'static;
    const KIND: &str;

    fn from_id(id: u64) -> Self;
    fn id(self) -> u64;

    fn new(object: Self::Object) -> Self {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        OBJECTS.write().unwrap_or_else(PoisonError::into_inner).insert(id, Arc::new(Mutex::new(object)));
        Self::from_id(id)
    }

    fn find(self) -> Result<Arc<Mutex<Self::Object>>> {
        let object = OBJECTS.read().unwrap_or_else(PoisonError::into_inner).get(&self.id()).cloned();
        object.and_then(|object| object.downcast().ok()).ok_or_else(|| {
            let message = format!("the {}'s handle is zero, has been freed, or is of another type", Self::KIND);
            Failure::new(WaybakeResult::BadHandle, message)
        })
    }

    /// Locks the object. So that no two threads wait for each other, `work` may lock a map and nothing else, and the
    /// work on a map locks nothing.
    fn with<T>(self, work: impl FnOnce(&mut Self::Object) -> Result<T>) -> Result<T> {
        let object = self.find()?;
        let mut object = object.lock().map_err(|_| {
            Failure::new(WaybakeResult::Internal, format!("the {} has met a fault, and can only be freed", Self::KIND))
        })?;
        work(&mut object)
    }

    fn free(self) -> Result<()> {
        // This outlives the lock of the table, which is then not held while a large map is dropped.
        let _object = self.find()?;
        OBJECTS.write().unwrap_or_else(PoisonError::into_inner).remove(&self.id());
        Ok(())
    }
}

macro_rules! handle {
    ($handle:ident, $object:ty, $kind:literal) => {
        impl Handle for $handle {
            type Object = $object;
            const KIND: &str = $kind;

            fn from_id(id: u64) -> $handle {
                $handle { id }
            }

            fn id(self) -> u64 {
                self.id
            }
        }
    };
}

handle!(WaybakeMap, NavMap, "map");
handle!(WaybakeRoute, Route, "route");
handle!(WaybakeGoalField, (GoalField, WaybakeMap), "goal field");
handle!(WaybakeEdit, MapEdit, "edit");
handle!(WaybakeCrowd, (Crowd, WaybakeMap), "crowd");

impl WaybakeMap {
    /// The map as it is now. A clone costs two pointers, and lets other threads use the map meanwhile.
    pub fn now(self) -> Result<NavMap> {
        self.with(|map| Ok(map.clone()))
    }

    /// The same on the floor of an index.
    pub fn on(self, floor: u32) -> Result<NavMap> {
        self.with(|map| Ok(map.on_floor(crate::things::floor(map, floor)?)?))
    }
}

impl WaybakeCrowd {
    pub fn with_map<T>(self, work: impl FnOnce(&mut Crowd, &NavMap) -> Result<T>) -> Result<T> {
        self.with(|(crowd, map)| work(crowd, &map.now()?))
    }
}
