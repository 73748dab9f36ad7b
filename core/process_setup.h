#pragma once

namespace refpaint {

// Settings of the allocator and of libraries that hold for the whole process. A program that fills calls this first,
// before it starts threads or babl.
void set_up_process();

}  // namespace refpaint
