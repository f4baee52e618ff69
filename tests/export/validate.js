// Usage: node validate.js FILE.glb...
// Runs Khronos' validator on each file, prints its errors and warnings, and fails on an error.
const fs = require('fs');
const validator = require('gltf-validator');

const ERROR = 0;
const WARNING = 1;

async function main(paths) {
    let failed = 0;
    for (const path of paths) {
        const {issues} = await validator.validateBytes(fs.readFileSync(path), {maxIssues: 0});
        const shown = new Set();
        for (const {severity, code, pointer, message} of issues.messages) {
            if (severity <= WARNING && !shown.has(code))
                console.log(severity === ERROR ? 'FAIL' : 'warning', path, code, pointer, message);
            shown.add(code);
        }
        failed += issues.numErrors > 0;
    }
    console.log(`validator: ${paths.length - failed} passed, ${failed} failed`);
    process.exitCode = failed || !paths.length ? 1 : 0;
}

main(process.argv.slice(2));
