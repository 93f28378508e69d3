//! Files on disk, which appear whole or not at all.

mod folder_lock;
mod paths;
mod pending;
mod replacing;
mod staging;
mod targets;
mod volumes;
mod walk;
mod work_folder;

pub(crate) use paths::{extension, is_same_file, is_within, resolved};
pub(crate) use pending::PendingFiles;
pub(crate) use replacing::{Replaces, place_in_set};
pub(crate) use staging::{Staged, write_file};
pub(crate) use targets::{check_target, check_workbook_target};
pub(crate) use volumes::stage_set;
pub(crate) use walk::{files_below, name_within};
pub(crate) use work_folder::remove_unfinished_and_exit;
