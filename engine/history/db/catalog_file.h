#pragma once

// The layer between SQLite and the catalog's file. It keeps a checksum at the end of each page, verifies it
// whenever the page is read, and holds Ctrl-Z off while other processes would have to wait. docs/format.md
// describes the checksum.
//
// A file's URI may have two parameters. With `seal=1`, pages get checksums before the header says so. With
// `mend=1`, a page with one flipped bit reads as it was written.
namespace espalier::history {

/// The bytes that each page reserves for its checksum. A file that reserves no such bytes is not verified.
inline constexpr int pageChecksumBytes = 8;

/// The name of a VFS that adds this layer to SQLite's default one.
const char* catalogVfs();

} // namespace espalier::history
