// @ts-check
// The engine cannot be interrupted inside a built-in function, and a few of those can be given work
// that takes hours but no memory, such as a search of Array(2 ** 32 - 1). This refuses such work before it starts.

(() => {
  const global = /** @type {any} */ (globalThis);
  /** @type {() => void} */
  const refuse = global.hostRefuse;
  delete global.hostRefuse;

  const { apply } = Reflect;
  const maxItems = 2 ** 23; // more than fit in a script's memory
  const maxComparisons = 2 ** 32;

  /** @type {(prototype: any, names: string, isTooMuch: (self: any, args: any[]) => boolean) => void} */
  const bound = (prototype, names, isTooMuch) => {
    for (const name of names.split(" ")) {
      const builtin = prototype[name];
      prototype[name] = function (/** @type {unknown[]} */ ...args) {
        return isTooMuch(this, args) ? refuse() : apply(builtin, this, args);
      };
    }
  };

  /** @type {(value: any) => boolean} */
  const isLong = (value) => typeof value === "object" && value?.length > maxItems;
  const { some } = Array.prototype;

  bound(Array.prototype, "concat", (self, args) => isLong(self) || apply(some, args, [(/** @type {unknown} */ a) => Array.isArray(a) && isLong(a)]));
  bound(
    Array.prototype,
    "copyWithin every fill filter flat flatMap forEach includes indexOf join lastIndexOf map reduce reduceRight " +
      "reverse shift slice some sort splice toLocaleString unshift",
    isLong,
  );
  bound(String.prototype, "includes indexOf lastIndexOf replace replaceAll split", (self, args) => self?.length * args[0]?.length > maxComparisons);
})();
