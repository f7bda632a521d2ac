// Assertions that name the line, and the library's message.

#ifndef EXPECT_H
#define EXPECT_H

#include <huddle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern HuddleError error;

static inline void expect(int holds, const char* file, int line, const char* text) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\nThe last message: %s\n", file, line, text, error.message);
    exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect((condition) != 0, __FILE__, __LINE__, #condition)
#define OK(function, ...) EXPECT(function(__VA_ARGS__, &error) == HUDDLE_OK)
#define FAILS(status, cause, function, ...) \
    EXPECT(function(__VA_ARGS__, &error) == HUDDLE_ERROR_##status && strstr(error.message, cause))

// Calls a function whose last output is text, which must contain `wanted`.
#define SAYS(wanted, function, ...)                                               \
    do {                                                                          \
        HuddleBuffer text_;                                                       \
        OK(function, __VA_ARGS__, &text_);                                        \
        EXPECT(strlen(text_.data) == text_.length && strstr(text_.data, wanted)); \
        OK(huddle_buffer_free, &text_);                                           \
    } while (0)

// Calls a function whose last output is a `uint32_t`.
#define GIVES(wanted, function, ...)           \
    do {                                       \
        uint32_t number_ = 12345;              \
        OK(function, __VA_ARGS__, &number_);   \
        EXPECT(number_ == (uint32_t)(wanted)); \
    } while (0)

#endif
