/* How a check came out, from best to worst. */
#pragma once

typedef enum { DJ_STATUS_NONE, DJ_STATUS_GOOD, DJ_STATUS_WARNING, DJ_STATUS_ERROR } DjStatus;
