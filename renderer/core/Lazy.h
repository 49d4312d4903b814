#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>

namespace shadowlab {

/// An immutable value that is computed when it is first read, by whichever thread reads it.
template <class T>
class Lazy {
public:
    explicit Lazy(T value) : m_value(std::move(value)) {}
    explicit Lazy(std::move_only_function<T()> make) : m_make(std::move(make)) {}

    const T& get() const
    {
        std::call_once(m_once, [this] {
            if (m_make)
                m_value = std::exchange(m_make, nullptr)();
        });
        return m_value;
    }

private:
    mutable std::once_flag m_once;
    mutable std::move_only_function<T()> m_make;
    mutable T m_value;
};

template <class T>
using SharedLazy = std::shared_ptr<const Lazy<T>>;

template <class Make>
auto lazily(Make make)
{
    using T = std::invoke_result_t<Make>;
    return std::make_shared<const Lazy<T>>(std::move_only_function<T()>(std::move(make)));
}

} // namespace shadowlab
