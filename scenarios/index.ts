export { mirrorIncident } from './mirror-incident.ts';
export { tenantIsolation } from './tenant-isolation.ts';
