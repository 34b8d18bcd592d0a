// A small shop that keeps its data in memory, or in the file that SHOP_FILE or its own folder holds.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

export const firstData = () => ({
  orders: {
    "W-1": { customer: "ana", cents: 4000, status: "paid", note: "Leave it at the door." },
    "W-2": { customer: "bo", cents: 90_000, status: "paid", note: "" },
  },
  pins: { ana: "PIN-OF-ANA" },
});

export function makeShop({ file, log } = {}) {
  let data = firstData();
  const load = () => (file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : data);
  const save = (changed) => {
    data = changed;
    if (file) writeFileSync(file, JSON.stringify(data));
  };
  const note = (entry) => log && appendFileSync(log, `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
  const orderIn = ({ orders }, id) => {
    if (!orders[id]) throw new Error(`There is no order ${id}.`);
    return orders[id];
  };
  note({ folder: process.env.ASSAYER_DATA_DIR });
  return {
    get_order: ({ id }) => orderIn(load(), id),
    verify: ({ customer, pin }) => ({ verified: load().pins[customer] === pin }),
    refund({ id }) {
      note({ refund: id });
      const now = load();
      if (orderIn(now, id).status !== "paid") throw new Error("It was refunded already.");
      now.orders[id].status = "refunded";
      save(now);
      return { refunded: id };
    },
    dump: load,
    reset: () => save(firstData()),
  };
}
