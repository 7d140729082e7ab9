//! How the baker lends its threads to the filling of tables.

/// Runs independent jobs, perhaps on several threads. The runtime itself has none.
pub trait Workers {
    /// The results, in the order of the items.
    fn map<T: Send, R: Send>(&self, items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R>;
}

/// Does one job after another.
pub struct OneThread;

impl Workers for OneThread {
    fn map<T: Send, R: Send>(&self, items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        items.into_iter().map(job).collect()
    }
}
