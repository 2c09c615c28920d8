// Validates the OpenAPI document on standard input, and follows every reference in it.

import { Validator } from "@seriousme/openapi-schema-validator";
import { json } from "node:stream/consumers";

const validator = new Validator();
const { valid, errors } = await validator.validate(await json(process.stdin));
if (!valid) throw new Error(JSON.stringify(errors, null, 2));
validator.resolveRefs();
console.log(`valid OpenAPI ${validator.version}`);
