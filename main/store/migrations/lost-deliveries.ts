// The alerts look for deliveries that keep getting lost after every change, and a backlog leaves thousands being checked.
export const LOST_DELIVERIES = `
CREATE INDEX deliveries_by_losses ON deliveries (lims, losses) WHERE losses > 0;
`;
