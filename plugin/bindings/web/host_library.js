// An emscripten library: what the plugin asks of its platform. src/files.js and src/module.js supply the answers.
mergeInto(LibraryManager.library, {
    web_read_file__sig: "iiiii",
    web_read_file: function (user, path, data, size) {
        return Module["readFile"](UTF8ToString(path), data, size);
    },

    web_has_function: function (index) {
        return Module["hasFunction"](index);
    },

    // As unicode_fold does with utf8proc. Going through upper case takes "ß" to "ss". Gives 0 if it does not fit.
    web_fold_text: function (text, length, compatibility, folded, capacity) {
        var form = compatibility ? "NFKD" : "NFD";
        var string = new TextDecoder("utf-8", { ignoreBOM: true }).decode(HEAPU8.subarray(text, text + length));
        string = (compatibility ? string.replace(/\u301c/g, "~") : string).normalize(form);
        string = string.toLowerCase().toUpperCase().toLowerCase().replace(/\u03c2/g, "\u03c3").normalize(form);
        var done = new TextEncoder().encodeInto(string, HEAPU8.subarray(folded, folded + capacity - 1));
        return done.read === string.length ? done.written : 0;
    },

    // Gives the length of the UTF-8, or -1 if the bytes are not in that encoding, or -2 if it is unknown.
    web_decode_text: function (label, bytes, size, utf8, capacity) {
        try {
            var decoder = new TextDecoder(UTF8ToString(label), { fatal: true, ignoreBOM: true });
            var text = decoder.decode(HEAPU8.subarray(bytes, bytes + size));
            return new TextEncoder().encodeInto(text, HEAPU8.subarray(utf8, utf8 + capacity)).written;
        } catch (error) {
            return error instanceof RangeError ? -2 : -1;
        }
    },
});

// There is no disk. Without a file system, emscripten's own versions of these would report success.
["open", "openat", "stat64", "lstat64", "fstat64", "readlink", "rename", "unlink", "access"].forEach(function (name) {
    LibraryManager.library["__syscall_" + name] = function () {
        return -{{{ cDefine("ENOENT") }}};
    };
});
LibraryManager.library.__syscall_getcwd = function (buffer, size) {
    stringToUTF8("/", buffer, size);
    return buffer;
};
