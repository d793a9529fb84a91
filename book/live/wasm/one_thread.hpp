// A page has one thread, which lasts as long as the page. So nothing need be done when it ends.
#pragma once

extern "C" int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; }
