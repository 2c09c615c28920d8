-- Makes the next scan read and group every file again. Ids are kept, and so is what is listed meanwhile.
UPDATE files SET version = NULL;
UPDATE shelves SET settled = 0;
