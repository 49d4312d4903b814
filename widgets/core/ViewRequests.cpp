#include "widgets/core/ViewRequests.h"

#include "renderer/techniques/Techniques.h"

#include <ranges>

namespace shadowlab {

std::vector<ViewRequest> ViewRequests::requests() const
{
    return {std::from_range, m_requests | std::views::values};
}

void ViewRequests::setRequest(View view, const std::optional<ViewRequest>& request)
{
    const std::map<View, ViewRequest> before = m_requests;
    if (request)
        m_requests.insert_or_assign(view, *request);
    else
        m_requests.erase(view);
    if (m_requests != before)
        emit changed();
}

RenderOptions ViewRequests::makeOptions(const Document& document) const
{
    RenderOptions options = m_options;
    if (m_showsGroundTruth)
        options.variants = {{"raytrace"}};
    for (Variant& variant : options.variants)
        variant.isReference = document.hidesReference() || findTechnique(variant.technique).capabilities.isGroundTruth;
    if (!m_showsGroundTruth && !options.variants.empty())
        options.variants.insert(options.variants.begin(), {document.state().technique, document.state().settings});
    if (!m_requests.contains(View::Camera))
        options.variants.clear();
    else if (options.variants.size() > 2)
        options.variantSize = glm::max(m_requests.at(View::Camera).maxSize / 2, 1);
    return options;
}

void ViewRequests::changeOptions(const std::function<void(RenderOptions&)>& change)
{
    const RenderOptions before = m_options;
    change(m_options);
    if (m_options != before)
        emit changed();
}

void ViewRequests::setComparedVariants(std::vector<Variant> variants)
{
    changeOptions([&](RenderOptions& options) { options.variants = std::move(variants); });
}

void ViewRequests::setShowsGroundTruth(bool shows)
{
    if (std::exchange(m_showsGroundTruth, shows) != shows)
        emit changed();
}

} // namespace shadowlab
