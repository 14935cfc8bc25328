#pragma once

#include <cstdint>

template <class Element> class TArrayView
{
  public:
    template <int32_t Length> TArrayView(Element (&Array)[Length]) : Data(Array), Count(Length)
    {
    }

    Element *GetData() const
    {
        return Data;
    }

    int32_t Num() const
    {
        return Count;
    }

  private:
    Element *Data;
    int32_t Count;
};
