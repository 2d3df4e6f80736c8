#pragma once

#include "engine/store/manifest.h"

#include <map>

// How one checkpoint holds the states of several ranks. docs/format.md describes that.
namespace espalier::script {

/// The name of a part in which this rank differs from rank 0.
std::string partOfRank(int rank, const std::string& name);

/// The parts that a rank has saved, by the names that it knows. It shares those of rank 0 that it does not
/// differ in.
std::map<std::string, const store::StoredArray*> partsOfRank(const store::Manifest& manifest, int rank);

/// Each rank's notes as the one text that a checkpoint keeps outside its digest, and the reverse. There is
/// always a rank 0.
std::string joinNotes(const std::vector<std::string>& notes);
std::vector<std::string> notesByRank(const store::Manifest& manifest);

} // namespace espalier::script
