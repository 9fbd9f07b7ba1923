-- What samples/gpu-trace/nsys.sqlite holds. To make it again: sqlite3 nsys.sqlite <nsys.sql
PRAGMA page_size = 512;
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES (1, 'sweep(float*, int)');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", deviceId, greenContextId, demangledName, gridX, gridY, gridZ, blockX, blockY, blockZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (3000, 7000, 0, NULL, 1, 8, 8, 1, 32, 8, 1), (3000, 5000, 1, NULL, 1, 8, 8, 1, 32, 8, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, "end", deviceId, bytes, copyKind, srcKind, dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1000, 2000, 0, 4096, 1, 1, 2);
