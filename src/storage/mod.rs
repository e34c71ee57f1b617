//! Settings, records and replays on disk.
