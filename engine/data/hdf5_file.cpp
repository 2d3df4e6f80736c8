#include "engine/data/hdf5_file.h"

#include "engine/data/reading.h"

#include <dlfcn.h>
#include <hdf5.h>

#include <array>

namespace espalier::data {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>, "HDF5 1.10 or later is needed.");

std::mutex libraryMutex;

void* symbol(const char* name) {
    // The first name is that of the copy in the wheel and the archive.
    static void* const library = loadHdf5({"libhdf5.so.310", "libhdf5_serial.so.103", "libhdf5_serial.so.310",
                                           "libhdf5.so.103", "libhdf5.so.200", "libhdf5.so.320"});
    void* found = dlsym(library, name);
    if (found == nullptr) {
        throwInvalidField("data.path", "The installed HDF5 library lacks %1, so offline data cannot be read.",
                          name);
    }
    return found;
}

/// The library's function of this name, with the type that its header declares.
#define HDF5(name) reinterpret_cast<decltype(&(name))>(symbol(#name))

/// An open object, space or type. Negative if it could not be opened.
class Handle {
public:
    explicit Handle(hid_t id) : id_(id) {}
    Handle(Handle&&) = delete;
    ~Handle() {
        if (id_ >= 0) {
            release_(id_);
        }
    }

    [[nodiscard]] hid_t get() const { return id_; }

private:
    hid_t id_;
    decltype(&H5Idec_ref) release_ = HDF5(H5Idec_ref);
};

Integers shapeOf(const Handle& array) {
    const Handle space(HDF5(H5Dget_space)(array.get()));
    std::array<hsize_t, H5S_MAX_RANK> extents{};
    const int rank = HDF5(H5Sget_simple_extent_dims)(space.get(), extents.data(), nullptr);
    Integers shape;
    for (int i = 0; i < rank; ++i) {
        shape.push_back(static_cast<std::int64_t>(std::min<hsize_t>(extents.at(i), INT64_MAX - 1)));
    }
    return shape;
}

bool holdsNumbers(const Handle& array) {
    const Handle type(HDF5(H5Dget_type)(array.get()));
    const H5T_class_t kind = HDF5(H5Tget_class)(type.get());
    return kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM; // h5py stores bool as an enum.
}

[[noreturn]] void refuseUnreadable(const Path& path, const std::string& name) {
    std::array<unsigned, 3> version{};
    HDF5(H5get_libversion)(version.data(), &version[1], &version[2]);
    throwInvalidField(
        "data.path",
        "%1: '%2' cannot be read. It is damaged, compressed with something other than gzip, or in a "
        "format that is newer than the installed HDF5 %3.%4, as h5py writes with libver='latest'.",
        path, name, version[0], version[1]);
}

} // namespace

void* loadHdf5(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
            return library;
        }
    }
    throwInvalidField("data.path",
                      "Reading offline data needs the HDF5 library, version 1.10 or later, and it is not "
                      "installed. On Debian, run: sudo apt-get install libhdf5-dev");
}

Hdf5File::Hdf5File(const Path& path) : lock_(libraryMutex), path_(path) {
    fileStart(path, 0); // Throws with the system's reason if the file cannot be opened.
    HDF5(H5open)();
    HDF5(H5Eset_auto2)(H5E_DEFAULT, nullptr, nullptr);
    constexpr unsigned readOnly = 0; // H5F_ACC_RDONLY expands to calls into the library.
    file_ = HDF5(H5Fopen)(path.c_str(), readOnly, H5P_DEFAULT);
    if (file_ < 0 && fileStart(path, 4) == "\x89HDF") {
        throwInvalidField(
            "data.path", "%1 cannot be opened. It is cut short or damaged, or another program is writing it.",
            path);
    }
    if (file_ < 0) {
        throwInvalidField("data.path",
                          "%1 is not an HDF5 file. Offline data is a Minari data set or a D4RL file.", path);
    }
}

Hdf5File::~Hdf5File() {
    const Handle closing(file_);
}

std::vector<std::string> Hdf5File::names() const {
    std::vector<std::string> found;
    const auto add = [](hid_t, const char* name, void* list) -> herr_t {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    // H5Giterate is used because its successor, H5Literate, has another name in each version of the library.
    if (HDF5(H5Giterate)(file_, "/", nullptr, add, &found) < 0) {
        refuseUnreadable(path_, "/");
    }
    return found;
}

Hdf5File::Item Hdf5File::item(const std::string& name) const {
    if (HDF5(H5Lexists)(file_, name.c_str(), H5P_DEFAULT) <= 0) {
        return {};
    }
    const Handle object(HDF5(H5Oopen)(file_, name.c_str(), H5P_DEFAULT));
    if (object.get() < 0) {
        refuseUnreadable(path_, name);
    }
    if (HDF5(H5Iget_type)(object.get()) == H5I_GROUP) {
        return {Kind::Group};
    }
    return holdsNumbers(object) ? Item{Kind::Numbers, shapeOf(object)} : Item{Kind::Other};
}

std::vector<float> Hdf5File::read(const std::string& name) const {
    const Handle array(HDF5(H5Oopen)(file_, name.c_str(), H5P_DEFAULT));
    std::size_t count = 1;
    for (const std::int64_t extent : shapeOf(array)) {
        count *= extent;
    }
    std::vector<float> values(count);
    const hid_t type = *static_cast<const hid_t*>(symbol("H5T_NATIVE_FLOAT_g"));
    if (count > 0 && HDF5(H5Dread)(array.get(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0) {
        refuseUnreadable(path_, name);
    }
    return values;
}

} // namespace espalier::data
