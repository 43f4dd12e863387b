// Splits a view's rows into pages, and draws the buttons that turn them.

import { useState } from "react";
import { Pagination } from "@ggui-ai/design";
import { t } from "../../language/mod.ts";

export function usePages<Item>(items: Item[], size: number, label: string) {
  const [wanted, setPage] = useState(1);
  const pages = Math.ceil(items.length / size);
  const page = Math.min(wanted, pages);
  const pager = pages > 1 && (
    <Pagination
      aria-label={t("Pages of {name}", { name: label })}
      currentPage={page}
      totalPages={pages}
      onPageChange={setPage}
    />
  );
  return { listed: items.slice((page - 1) * size, page * size), pager, page, setPage };
}
