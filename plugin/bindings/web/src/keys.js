// The keys of scene files, on an object or, with a null object, on the scene itself.
import { constants } from "./api.js";
import { Load } from "./files.js";
import { invoke, isTypedArray, refuse } from "./marshal.js";

const fields = new Map();

/** Gives a key's tsz_field, or null if it holds a list or text. */
function fieldOf(scene, object, key) {
    const name = `${object?.kind}.${key.replace(/\[\d+\]/, "[]")}`;
    if (!fields.has(name)) {
        try {
            fields.set(name, invoke(scene, "object_get_field", object, key));
        } catch (error) {
            if (error.code !== "NOT_FOUND") {
                throw error;
            }
            return null;
        }
    }
    return fields.get(name);
}

export function getKey(scene, object, key) {
    const numbers = Array.from(invoke(scene, "object_get_value", object, key));
    const field = fieldOf(scene, object, key);
    const toHex = (number) => Math.round(255 * number).toString(16).padStart(2, "0");
    switch (field?.type) {
        case constants.FIELD_BOOL:
            return numbers[0] !== 0;
        case constants.FIELD_CHOICE:
            return field.choices.split("|")[numbers[0]];
        case constants.FIELD_HANDLE:
            return scene._objectOf(numbers[0]);
        case constants.FIELD_COLOR:
            return `#${numbers.slice(0, numbers[3] === 1 ? 3 : 4).map(toHex).join("")}`;
        default:
            return numbers.length === 1 ? numbers[0] : numbers;
    }
}

export function toJson(scene, keys) {
    if (typeof keys !== "object" || keys === null) {
        refuse("the keys", "an object", keys);
    }
    return JSON.stringify(keys, (key, value) => {
        if (typeof value === "number" && !Number.isFinite(value)) {
            refuse(key, "a finite number", value);
        }
        if (value === null || value?._scene) {
            return scene._handleOf(value, key) || false;
        }
        return isTypedArray(value) ? Array.from(value) : value;
    });
}

/** Gives the work of a Load that lays keys over an object or one of its parts. */
export function layKeys(scene, object, keys, part = "") {
    const json = toJson(scene, keys);
    return (options) => invoke(scene, "object_set_json", object, part, json, options);
}

/** Numbers go straight to their field, which suits a change in every frame. */
export function setKey(scene, object, key, value) {
    const numbers = typeof value === "number" ? [value] : value;
    const field = typeof numbers?.[0] === "number" ? fieldOf(scene, object, key) : null;
    if (field && field.type !== constants.FIELD_HANDLE) {
        invoke(scene, "object_set_value", object, key, numbers);
    } else {
        const dot = key.lastIndexOf(".");
        const work = layKeys(scene, object, { [key.slice(dot + 1)]: value }, key.slice(0, Math.max(dot, 0)));
        new Load().runNow(scene, work, "setAsync");
    }
}
