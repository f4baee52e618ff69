#include "tools/import/assimp/collada/xml.h"

#include "tools/base/decimal.h"

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <new>
#include <string>

struct xml_document {
    pugi::xml_document tree;
    bool is_xml = false;
};

namespace {

pugi::xml_node node_of(xml_element *element) {
    return pugi::xml_node(reinterpret_cast<pugi::xml_node_struct *>(element));
}

xml_element *element_of(pugi::xml_node node) {
    return reinterpret_cast<xml_element *>(node.internal_object());
}

bool matches(pugi::xml_node node, const char *name) {
    return node.type() == pugi::node_element && (!name || std::strcmp(node.name(), name) == 0);
}

xml_element *first_match(pugi::xml_node node, const char *name) {
    while (node && !matches(node, name))
        node = node.next_sibling();
    return element_of(node);
}

/* A comment cuts a list of numbers in two. */
void join_text(pugi::xml_node element) {
    pugi::xml_node first = element.first_child();
    if (first.type() != pugi::node_pcdata || first.next_sibling().type() != pugi::node_pcdata)
        return;
    std::string text = first.value();
    while (first.next_sibling().type() == pugi::node_pcdata) {
        text.append(" ").append(first.next_sibling().value());
        element.remove_child(first.next_sibling());
    }
    if (!first.set_value(text.c_str()))
        throw std::bad_alloc();
}

class text_writer final : public pugi::xml_writer {
  public:
    text_writer(char *room, size_t *written_bytes) : text(room), size_bytes(written_bytes) {
    }

    void write(const void *bytes, size_t count) override {
        if (text)
            std::memcpy(text + *size_bytes, bytes, count);
        *size_bytes += count;
    }

  private:
    char *text;
    size_t *size_bytes;
};

} // namespace

xml_document *xml_parse(const char *text, size_t size_bytes) try {
    auto document = std::make_unique<xml_document>();
    pugi::xml_parse_result outcome = document->tree.load_buffer(
        text, size_bytes, pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (outcome.status == pugi::status_out_of_memory)
        return nullptr;
    document->is_xml = outcome;
    xml_element *root = xml_root(document.get());
    for (xml_element *each = root; each; each = xml_following(each, root, nullptr))
        join_text(node_of(each));
    return document.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void xml_release(void *document) {
    delete static_cast<xml_document *>(document);
}

xml_element *xml_root(xml_document *document) {
    return document->is_xml ? element_of(document->tree.document_element()) : nullptr;
}

size_t xml_print(const xml_document *document, char *text) {
    size_t size_bytes = 0;
    text_writer writer(text, &size_bytes);
    document->tree.save(writer, "", pugi::format_raw, pugi::encoding_utf8);
    return size_bytes;
}

const char *xml_name(xml_element *element) {
    return node_of(element).name();
}

const char *xml_text(xml_element *element) {
    return node_of(element).text().get();
}

const char *xml_attribute(xml_element *element, const char *name) {
    return node_of(element).attribute(name).value();
}

xml_element *xml_parent(xml_element *element) {
    return element_of(node_of(element).parent());
}

xml_element *xml_child(xml_element *element, const char *name) {
    return first_match(node_of(element).first_child(), name);
}

xml_element *xml_sibling(xml_element *element, const char *name) {
    return first_match(node_of(element).next_sibling(), name);
}

xml_element *xml_following(xml_element *element, xml_element *top, const char *name) {
    do {
        xml_element *next = xml_child(element, nullptr);
        for (; !next && element && element != top; element = xml_parent(element))
            next = xml_sibling(element, nullptr);
        element = next;
    } while (element && !matches(node_of(element), name));
    return element;
}

size_t xml_read_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char word[128] = "";
        text += std::strspn(text, " \t\n\r");
        bool is_negative = *text == '-';
        text += is_negative || *text == '+';
        size_t length = std::strcspn(text, " \t\n\r");
        std::replace_copy(text, text + std::min(length, sizeof word - 1), word, ',', '.');
        const char *end = decimal_read_real(word, &numbers[i]);
        if (!end || static_cast<size_t>(end - word) != length)
            return i;
        numbers[i] = is_negative ? -numbers[i] : numbers[i];
        text += length;
    }
    return count;
}

xml_element *xml_append(xml_element *parent, const char *name) {
    pugi::xml_node child = node_of(parent).append_child(pugi::node_element);
    return child.set_name(name) ? element_of(child) : nullptr;
}

bool xml_set_text(xml_element *element, const char *text) {
    return node_of(element).text().set(text);
}

bool xml_set_numbers(xml_element *element, const double *numbers, size_t count) try {
    std::string text;
    for (size_t i = 0; i < count; i++) {
        char word[32];
        text.append(i ? " " : "").append(word, std::to_chars(word, word + 32, numbers[i]).ptr);
    }
    return xml_set_text(element, text.c_str());
} catch (const std::bad_alloc &) {
    return false;
}

bool xml_set_attribute(xml_element *element, const char *name, const char *value) {
    pugi::xml_attribute known = node_of(element).attribute(name);
    pugi::xml_attribute attribute = known ? known : node_of(element).append_attribute(name);
    return *attribute.name() && attribute.set_value(value);
}

void xml_remove(xml_element *element) {
    node_of(element).parent().remove_child(node_of(element));
}
