#pragma once

#include "logical/bind/context.h"

// Hive rewrites UPDATE, DELETE and MERGE to inserts that carry each changed row's ROW__ID.
namespace advisor::logical::binding {

void bind_update(const syntax::Update& update, const Context& context);
void bind_delete(const syntax::Delete& deletion, const Context& context);
void bind_merge(const syntax::Merge& merge, const Context& context);

}  // namespace advisor::logical::binding
