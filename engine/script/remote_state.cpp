#include "engine/script/remote_state.h"

#include "engine/core/error.h"
#include "engine/process/memory.h"

#include <algorithm>

namespace espalier::script {
namespace {

store::ElementType typeNamed(const std::string& name) {
    for (std::size_t i = 0; i < store::elementTypeCount; ++i) {
        if (store::elementName(static_cast<store::ElementType>(i)) == name) {
            return static_cast<store::ElementType>(i);
        }
    }
    fail(Fault::Work, "The script sent an array of the unknown type %1.", name);
}

} // namespace

RemoteState::RemoteState(Connection& script, const Connection::Json& memory) : script_(script) {
    // In a container, the number that the script has for itself may be another process's here.
    const pid_t process = memory.at(0);
    const std::string token = memory.at(2);
    std::string found(token.size(), '\0');
    if (process::readMemory(process, {{memory.at(1), writableBytesOf(found)}}) && found == token) {
        process_ = process;
    }
}

void RemoteState::receiveList() {
    const Connection::Json message = script_.receive({"state"});
    arrays_.clear();
    addresses_.clear();
    for (const Connection::Json& array : message.at("arrays")) {
        arrays_.push_back({{array.at(0), typeNamed(array.at(1)), array.at(2)}, array.at(3)});
        addresses_.push_back(array.at(4));
    }
    notes_ = script_.read(message.at("notes").get<std::int64_t>());
}

std::vector<RemoteState::Array> RemoteState::list() {
    if (!last_) {
        script_.send({{"is", "capture"}, {"direct", process_ != 0}});
        receiveList();
    }
    return arrays_;
}

void RemoteState::read(WritableBytes out) {
    if (last_) {
        std::ranges::copy(bytesOf(*last_), out.begin());
        return;
    }
    std::vector<process::RemoteBytes> direct;
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
        const WritableBytes own = out.first(arrays_[i].info.bytes());
        out = out.subspan(own.size());
        addresses_[i] != 0 ? direct.push_back({addresses_[i], own}) : script_.read(own);
    }
    if (process_ != 0) {
        const bool copied = process::readMemory(process_, direct);
        script_.send({{"is", "copied"}});
        if (!copied) {
            fail(Fault::Work, "The script's memory could not be read while its state was saved.");
        }
    }
}

void RemoteState::receiveLast() {
    receiveList();
    std::string bytes;
    for (const Array& array : arrays_) {
        bytes.resize(bytes.size() + array.info.bytes());
        script_.read(writableBytesOf(bytes).last(array.info.bytes()));
    }
    last_ = std::move(bytes);
}

} // namespace espalier::script
