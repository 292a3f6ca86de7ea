import assert from "node:assert/strict";
import { test } from "node:test";
import { canCheck } from "../../server/web/static/proof/key-pair.js";

test("a browser that fails to make one key can still check, and one that makes none can't", async (t) => {
  const refuse = () => Promise.reject(new DOMException("", "OperationError"));
  const { mock } = t.mock.method(crypto.subtle, "generateKey");
  mock.mockImplementationOnce(refuse);
  assert.equal(await canCheck(), true);
  mock.mockImplementation(refuse);
  assert.equal(await canCheck(), false);
});
