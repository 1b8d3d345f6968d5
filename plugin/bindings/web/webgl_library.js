// An emscripten library: lets its GL work inside a context that an engine made and goes on using.
//
// GL names objects by numbers, which emscripten looks up in tables. Here each renderer has tables of its own, so they
// go with it or with its lost context. Names are used again, and the engine's objects have one for the time of a draw.
mergeInto(LibraryManager.library, {
    $SharedGL__deps: ["$GL"],
    $SharedGL__postset: "SharedGL.install();",
    $SharedGL: {
        // The table for each query of a binding.
        tables: {
            0x8069: "textures",
            0x85b5: "vaos",
            0x8894: "buffers",
            0x88ef: "buffers",
            0x8919: "samplers",
            0x8b8d: "programs",
            0x8c1d: "textures",
            0x8ca6: "framebuffers",
        },
        borrowed: [],
        known: null,

        install: function () {
            GL.counter = 0x7fffffff; // a program's name must be less
            GL.getNewId = function (table) {
                var name = 1;
                while (table[name]) {
                    name++;
                }
                return name;
            };
            Module["newNameTables"] = function () {
                return { buffers: [], framebuffers: [], programs: [], samplers: [], shaders: [], textures: [], vaos: [] };
            };
            Module["withContext"] = SharedGL.withContext;
        },

        // `known` holds the answers to queries, by their numbers, which the browser then need not be asked.
        withContext: function (gl, tables, known, work) {
            Object.assign(GL, tables);
            GL.currentContext = { version: 2, GLctx: gl };
            GLctx = gl;
            gl.currentPixelUnpackBufferBinding = 0;
            SharedGL.known = known;
            try {
                return work();
            } finally {
                SharedGL.borrowed.splice(0).forEach(function (entry) {
                    entry.table[entry.name] = null;
                });
                GL.currentContext = GLctx = null;
            }
        },

        nameOf: function (table, object) {
            var name = object ? table.indexOf(object) : 0;
            if (name < 0) {
                name = GL.getNewId(table);
                table[name] = object;
                SharedGL.borrowed.push({ table: table, name: name });
            }
            return name;
        },
    },

    web_get_integers__sig: "vii",
    web_get_integers__deps: ["$SharedGL", "glGetIntegerv"],
    web_get_integers: function (query, values) {
        var table = GL[SharedGL.tables[query]];
        if (table) {
            HEAP32[values >> 2] = SharedGL.nameOf(table, GLctx.getParameter(query));
        } else if (SharedGL.known && query in SharedGL.known) {
            HEAP32.set(SharedGL.known[query], values >> 2);
        } else {
            _glGetIntegerv(query, values);
        }
    },
});
