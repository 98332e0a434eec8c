"""Where things are kept on disk, and the one way to write there."""

from whowrote.storage.drafts import scratch_folder
from whowrote.storage.inputs import input_path, planned_outputs, release_input
from whowrote.storage.places import RESOURCES, cache_folder, resource_path, user_path
from whowrote.storage.writing import atomic_path, write_files, write_text

__all__ = [
    "RESOURCES",
    "atomic_path",
    "cache_folder",
    "input_path",
    "planned_outputs",
    "release_input",
    "resource_path",
    "scratch_folder",
    "user_path",
    "write_files",
    "write_text",
]
