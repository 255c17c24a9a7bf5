// The `readline`, `print` and `write` of V8's own shell, for Node.
"use strict";

const { readSync, writeSync } = require("fs");
const { format } = require("util");

const CHUNK_SIZE = 1 << 16;
const NEWLINE = 10;

const input = Buffer.alloc(CHUNK_SIZE);
let unread = input.subarray(0, 0);
let unwritten = "";

/**
 * A terminal or a pipe may have been set not to wait.
 * @param {() => number} transfer
 * @returns {number}
 */
function whenReady(transfer) {
    for (;;) {
        try {
            return transfer();
        } catch (error) {
            const { code } = /** @type {NodeJS.ErrnoException} */ (error);
            if (code === "EOF") return 0;
            if (code !== "EAGAIN") throw error;
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        }
    }
}

/** @returns {void} */
function flush() {
    let bytes = Buffer.from(unwritten);
    unwritten = "";
    while (bytes.length > 0) bytes = bytes.subarray(whenReady(() => writeSync(1, bytes)));
}

/**
 * @param {unknown[]} values
 * @returns {void}
 */
function write(...values) {
    unwritten += values.map(String).join(" ");
    if (unwritten.length >= CHUNK_SIZE) flush();
}

/**
 * @param {unknown[]} values
 * @returns {void}
 */
function print(...values) {
    write(...values);
    write("\n");
}

/** @returns {string | undefined} The next line without its end, or nothing after the last. */
function readline() {
    /** @type {Buffer[]} */
    const parts = [];
    for (;;) {
        const end = unread.indexOf(NEWLINE);
        if (end >= 0) {
            const last = unread.subarray(0, end);
            unread = unread.subarray(end + 1);
            return (parts.length > 0 ? Buffer.concat([...parts, last]) : last).toString();
        }
        if (unread.length > 0) parts.push(Buffer.from(unread));
        // An interactor answers only once it has the question.
        flush();
        const size = whenReady(() => readSync(0, input));
        unread = input.subarray(0, size);
        if (size === 0) return parts.length > 0 ? Buffer.concat(parts).toString() : undefined;
    }
}

Object.assign(globalThis, { readline, print, write });
// Its lines must stay in order with the others.
console.log = (...values) => print(format(...values));
process.on("exit", flush);
