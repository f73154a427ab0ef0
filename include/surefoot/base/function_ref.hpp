#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace surefoot {

template <class Signature>
class FunctionRef;

/// Borrows a lambda or other function object without allocating. For parameters: it must not outlive what it borrows.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Function>
        requires(!std::is_same_v<Function, FunctionRef> && std::is_invocable_r_v<Return, const Function&, Arguments...>)
    FunctionRef(const Function& function)
        : function_(std::addressof(function)), call_([](const void* borrowed, Arguments... arguments) -> Return {
              return (*static_cast<const Function*>(borrowed))(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

private:
    const void* function_;
    Return (*call_)(const void*, Arguments...);
};

}  // namespace surefoot
