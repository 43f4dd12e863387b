// A rule for `deno lint`: words written straight into JSX would never be translated.

/// <reference lib="deno.ns" />
/// <reference lib="deno.unstable" />

const READ_BY_PEOPLE =
  /^(alt|aria-(label|\w*description)|heading|helperText|label|placeholder|title)$/;
/** Operators and agents read English. */
const IN_ENGLISH = /\/(admin|checker|demo)\/|_test\./;

export default {
  name: "language",
  rules: {
    "untranslated": {
      create(context) {
        const check = (node: Deno.lint.Node, text: unknown) => {
          if (IN_ENGLISH.test(context.filename) || !/[a-z]{2}/i.test(String(text))) return;
          context.report({ node, message: "Pass these words through `t` of language/mod.ts." });
        };
        return {
          JSXText: (node) => check(node, node.value),
          JSXAttribute(node) {
            const { name, value } = node;
            const isRead = name.type === "JSXIdentifier" && READ_BY_PEOPLE.test(name.name);
            if (isRead && value?.type === "Literal") check(node, value.value);
          },
        };
      },
    },
  },
} satisfies Deno.lint.Plugin;
